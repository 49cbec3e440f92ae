package dev.baton.definitions.slot;

import dev.baton.workflows.Refusal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** What the text of an {@code at} says, before any run is looked up. */
sealed interface At {
  Pattern DATE_AND_TIME =
      Pattern.compile("(2\\d{3}-\\d\\d-\\d\\d)(?:[T ]([\\d:.]+) ?(Z|UTC|[+-][\\d:]+)?)?");

  /** Ten digits are the years 2001 to 2286, so neither 20270104 nor milliseconds can pass. */
  Pattern UNIX_SECONDS = Pattern.compile("([1-9]\\d{9})(?:\\.(\\d{1,9}))?");

  record Now() implements At {}

  record Day(LocalDate date) implements At {}

  /**
   * @param text in the spelling of a slot, to compare with those of recorded runs
   */
  record Time(Instant instant, String text) implements At {}

  static At parse(String pipeline, Timetable timetable, String at) {
    String given = at.strip();
    String text =
        (given.startsWith(pipeline + "/") ? given.substring(pipeline.length() + 1) : given)
            .toUpperCase(Locale.ROOT);
    if (text.equals("NOW")) {
      return new Now();
    }
    Matcher unix = UNIX_SECONDS.matcher(text);
    if (unix.matches()) {
      String nanos = unix.group(2) == null ? "0" : StringUtils.rightPad(unix.group(2), 9, '0');
      return new Time(
          Instant.ofEpochSecond(Long.parseLong(unix.group(1)), Long.parseLong(nanos)), text);
    }
    Matcher parts = DATE_AND_TIME.matcher(text);
    if (!parts.matches()) {
      throw unreadable(pipeline, given, fault(pipeline, text));
    }
    try {
      LocalDate date = LocalDate.parse(parts.group(1));
      if (parts.group(2) == null) {
        return new Day(date);
      }
      LocalDateTime time = date.atTime(LocalTime.parse(parts.group(2)));
      String offset = parts.group(3);
      return new Time(
          offset == null
              ? timetable.instantOf(time)
              : time.toInstant(ZoneOffset.of(offset.replace("UTC", "Z"))),
          text.replace(' ', 'T'));
    } catch (DateTimeException e) {
      throw unreadable(pipeline, given, "is not a date or time that exists");
    }
  }

  private static String fault(String pipeline, String text) {
    if (text.matches("\\d{8}")) {
      return "needs dashes to be a date: " + text.replaceAll("(....)(..)(..)", "$1-$2-$3");
    }
    if (text.matches("\\d{13}")) {
      return "looks like Unix milliseconds; in seconds it is " + text.substring(0, 10);
    }
    if (text.matches("[A-Z][^/]*/.*")) {
      return "is not a run of " + pipeline;
    }
    return "is not a date or time from the year 2000 on";
  }

  private static Refusal unreadable(String pipeline, String given, String fault) {
    return new Refusal(
        ("at \"%s\" %s. Give a date (2027-01-04), a time (2027-01-04T01:00, or with an offset"
                + " 2027-01-04T01:00+09:00), Unix seconds, a run id (%s/2027-01-04T01:00) or"
                + " \"now\", or leave it out for the latest slot.")
            .formatted(StringUtils.abbreviate(given, 80), fault, pipeline));
  }
}
