package dev.baton.definitions.yaml;

import dev.baton.definitions.spec.Form;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/** Amounts, from text that fits their {@link Form}. One that is out of range is null. */
public final class Units {
  private static final Duration LONGEST = Duration.ofDays(30);
  private static final List<ChronoUnit> DURATION_GROUPS =
      List.of(
          ChronoUnit.DAYS,
          ChronoUnit.HOURS,
          ChronoUnit.MINUTES,
          ChronoUnit.SECONDS,
          ChronoUnit.MILLIS);

  private Units() {}

  static @Nullable Duration duration(String text) {
    MatchResult parts = parts(Form.DURATION, text);
    Duration sum = Duration.ZERO;
    for (int i = 0; i < DURATION_GROUPS.size(); i++) {
      sum = sum.plus(number(parts, i + 1), DURATION_GROUPS.get(i));
    }
    return sum.isZero() || sum.compareTo(LONGEST) > 0 ? null : sum;
  }

  public static @Nullable LocalDate date(String text) {
    try {
      return LocalDate.parse(text);
    } catch (DateTimeParseException noSuchDay) {
      return null;
    }
  }

  static LocalTime time(String text) {
    MatchResult parts = parts(Form.TIME, text);
    return LocalTime.of(number(parts, 1), number(parts, 2), number(parts, 3));
  }

  static @Nullable Long bytes(String text) {
    MatchResult parts = parts(Form.BYTES, text);
    BigDecimal size = new BigDecimal(parts.group(1) != null ? parts.group(1) : text);
    if (parts.group(2) != null) {
      int power = 1 + "KMGTP".indexOf(parts.group(2).toUpperCase(Locale.ROOT));
      size = size.multiply(BigDecimal.valueOf(parts.group(3) == null ? 1000 : 1024).pow(power));
    }
    BigInteger bytes = size.toBigInteger();
    return bytes.signum() > 0 && bytes.bitLength() < Long.SIZE ? bytes.longValue() : null;
  }

  private static MatchResult parts(Form form, String text) {
    return form.pattern().matcher(text).results().findFirst().orElseThrow();
  }

  private static int number(MatchResult parts, int group) {
    return parts.group(group) == null ? 0 : Integer.parseInt(parts.group(group));
  }
}
