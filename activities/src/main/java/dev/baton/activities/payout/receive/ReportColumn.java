package dev.baton.activities.payout.receive;

import com.google.common.base.Ascii;
import dev.baton.bankfiles.reply.UnreadableFile;
import dev.baton.definitions.spec.ReceiveSpec;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.text.Normalizer;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoField;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** A report's column. A value arrives exactly, or not at all. */
record ReportColumn(String name, ReceiveSpec.Type type) {
  private static final int SCALE = 9;
  private static final Pattern DECIMAL =
      Pattern.compile("[+-]?(?=\\.?\\d)\\d{0,29}(\\.\\d{0,9}0{0,30})?");

  /** A header's title as a name that needs no quoting for its characters. */
  static String name(String title, int place) {
    String name =
        Normalizer.normalize(title, Normalizer.Form.NFKD)
            .replaceAll("\\p{M}|^\\W+(?=\\w)", "")
            .replaceAll("\\W+$", "")
            .replaceAll("\\W+", "_");
    return name.isEmpty()
        ? "column_" + place
        : Ascii.truncate(name.replaceFirst("^\\d", "_$0"), 300, "");
  }

  /** BigQuery ignores case. */
  static String key(String title) {
    return name(title, 0).toLowerCase(Locale.ROOT);
  }

  Schema.Field field() {
    Schema schema =
        switch (type) {
          case STRING -> Schema.create(Schema.Type.STRING);
          case INT64 -> Schema.create(Schema.Type.LONG);
          case BOOL -> Schema.create(Schema.Type.BOOLEAN);
          case NUMERIC ->
              LogicalTypes.decimal(38, SCALE).addToSchema(Schema.create(Schema.Type.BYTES));
          case DATE -> LogicalTypes.date().addToSchema(Schema.create(Schema.Type.INT));
          case TIMESTAMP ->
              LogicalTypes.timestampMicros().addToSchema(Schema.create(Schema.Type.LONG));
        };
    return new Schema.Field(name, Schema.createUnion(Schema.create(Schema.Type.NULL), schema));
  }

  @Nullable Object value(String cell, long line) {
    String text = type == ReceiveSpec.Type.STRING ? cell : cell.strip();
    try {
      return text.isEmpty() ? null : parse(text);
    } catch (IllegalArgumentException | ArithmeticException | DateTimeException quotesTheValue) {
      throw new UnreadableFile("On line %d, %s is not %s.".formatted(line, name, example()));
    }
  }

  private Object parse(String text) {
    return switch (type) {
      case STRING -> text;
      case INT64 -> Long.parseLong(text);
      case BOOL -> {
        require(text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"));
        yield Boolean.parseBoolean(text);
      }
      case NUMERIC -> {
        require(DECIMAL.matcher(text).matches());
        yield ByteBuffer.wrap(
            new BigDecimal(text).movePointRight(SCALE).toBigIntegerExact().toByteArray());
      }
      case DATE -> {
        require(text.length() == "2027-01-04".length() && !text.startsWith("0000"));
        yield (int) LocalDate.parse(text).toEpochDay();
      }
      case TIMESTAMP -> {
        OffsetDateTime time = OffsetDateTime.parse(text.replaceFirst(" ", "T"));
        require(time.getNano() % 1_000 == 0 && time.getYear() > 0 && time.getYear() < 10_000);
        yield time.toEpochSecond() * 1_000_000 + time.get(ChronoField.MICRO_OF_SECOND);
      }
    };
  }

  private String example() {
    return switch (type) {
      case STRING -> "text";
      case INT64 -> "a whole number of 64 bits";
      case BOOL -> "true or false";
      case NUMERIC -> "a number such as -1234.50, with at most 29 digits and 9 decimals";
      case DATE -> "a date such as 2027-01-04";
      case TIMESTAMP ->
          "a time with an offset, such as 2027-01-04T09:30:00Z, to at most the microsecond";
    };
  }

  private static void require(boolean fits) {
    if (!fits) {
      throw new IllegalArgumentException();
    }
  }
}
