package dev.baton.sandbox.csv;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The types that a column of a CSV file can have, and how each reads its text. */
enum CsvType {
  BOOL("true or false"),
  INT64("a whole number of at most 64 bits, with no separators"),
  NUMERIC("a number such as 1234.50, with at most 29 digits and 9 decimals"),
  FLOAT64("a number such as 1.5 or 2e-3, NaN or Infinity"),
  DATE("a date such as 2027-01-04"),
  TIMESTAMP("a time with its offset, such as 2027-01-04T01:00:00Z"),
  BYTES("base64"),
  JSON("JSON"),
  STRING("text");

  private static final ObjectMapper MAPPER =
      new ObjectMapper()
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

  /** A number as it would be printed: {@code 007}, {@code +1} and {@code -0} are not. */
  private static final Pattern PLAIN = Pattern.compile("0|(?!-0$)-?(0|[1-9]\\d*)(\\.\\d+)?");

  /** BigQuery would cut these off. */
  private static final Pattern NANOSECONDS = Pattern.compile("\\.\\d{6}0*[1-9]");

  final String expected;

  CsvType(String expected) {
    this.expected = expected;
  }

  /** The narrowest type that changes none of the values, which are not empty. */
  static CsvType infer(List<String> values) {
    return Stream.of(BOOL, INT64, NUMERIC, DATE, TIMESTAMP)
        .filter(type -> !values.isEmpty() && values.stream().allMatch(type::keeps))
        // Whole numbers too long for INT64 are ids.
        .filter(type -> type != NUMERIC || values.stream().anyMatch(text -> text.contains(".")))
        .findFirst()
        .orElse(STRING);
  }

  /** Empty if the text is not of this type. */
  Optional<Object> read(String text) {
    String bare = text.strip();
    try {
      return Optional.of(
          switch (this) {
            case BOOL -> bool(bare);
            case INT64 -> Long.valueOf(bare);
            case NUMERIC -> numeric(bare);
            case FLOAT64 -> floating(bare);
            case DATE -> date(bare);
            case TIMESTAMP -> timestamp(bare);
            case BYTES -> Base64.getDecoder().decode(bare);
            case JSON -> json(bare).isMissingNode() ? refuse() : bare;
            case STRING -> text;
          });
    } catch (IllegalArgumentException | DateTimeException e) {
      return Optional.empty();
    }
  }

  private boolean keeps(String text) {
    boolean exact =
        switch (this) {
          case INT64, NUMERIC -> PLAIN.matcher(text).matches();
          case TIMESTAMP -> text.equals(text.strip()) && !NANOSECONDS.matcher(text).find();
          default -> text.equals(text.strip());
        };
    return exact && read(text).isPresent();
  }

  static JsonNode json(String text) {
    try {
      return MAPPER.readTree(text);
    } catch (JsonProcessingException e) {
      return MAPPER.missingNode();
    }
  }

  private static Object bool(String text) {
    return List.of("true", "false").contains(text.toLowerCase(Locale.ROOT))
        ? Boolean.valueOf(text)
        : refuse();
  }

  private static Object numeric(String text) {
    BigDecimal number = new BigDecimal(text).stripTrailingZeros();
    return number.scale() <= 9 && (long) number.precision() - number.scale() <= 29
        ? number
        : refuse();
  }

  private static Object floating(String text) {
    if (text.matches("NaN|-?Infinity")) {
      return Double.valueOf(text);
    }
    double number = new BigDecimal(text).doubleValue();
    return Double.isFinite(number) ? number : refuse();
  }

  private static Object date(String text) {
    return text.matches("(?!0000)\\d{4}-.*") ? LocalDate.parse(text) : refuse();
  }

  /** Also as BigQuery and PostgreSQL print it, with a space for the T and UTC or +09 at the end. */
  private static Object timestamp(String text) {
    String iso =
        text.replaceFirst(" ?UTC$", "Z")
            .replaceFirst(" ?([+-]\\d\\d):?(\\d\\d)$", "$1:$2")
            .replaceFirst(" ", "T");
    return text.matches("(?!0000)\\d{4}-.*") ? OffsetDateTime.parse(iso).toInstant() : refuse();
  }

  private static Object refuse() {
    throw new IllegalArgumentException();
  }
}
