package dev.baton.definitions.slot;

import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.field.CronFieldName;
import com.cronutils.model.field.expression.Always;
import com.cronutils.model.field.expression.And;
import com.cronutils.model.field.expression.Between;
import com.cronutils.model.field.expression.Every;
import com.cronutils.model.field.expression.FieldExpression;
import com.cronutils.model.field.expression.On;
import com.cronutils.parser.CronParser;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The wall-clock times that a five-field cron expression matches. The library only parses: its own
 * matching works on zoned times, by other rules for clock changes than ours.
 */
final class Cron {
  private static final CronParser PARSER =
      new CronParser(
          CronDefinitionBuilder.defineCron()
              .withMinutes()
              .and()
              .withHours()
              .and()
              .withDayOfMonth()
              .and()
              .withMonth()
              .and()
              .withDayOfWeek()
              .withValidRange(0, 7)
              .withMondayDoWValue(1)
              .and()
              .instance());

  private final BitSet minutes;
  private final BitSet hours;
  private final BitSet days;
  private final BitSet months;
  private final BitSet weekdays;
  private final boolean eitherDay;

  private Cron(String[] fields) {
    var parsed = PARSER.parse(String.join(" ", fields));
    minutes = values(parsed.retrieve(CronFieldName.MINUTE).getExpression(), 0, 59);
    hours = values(parsed.retrieve(CronFieldName.HOUR).getExpression(), 0, 23);
    days = values(parsed.retrieve(CronFieldName.DAY_OF_MONTH).getExpression(), 1, 31);
    months = values(parsed.retrieve(CronFieldName.MONTH).getExpression(), 1, 12);
    weekdays = values(parsed.retrieve(CronFieldName.DAY_OF_WEEK).getExpression(), 0, 6);
    // As in crontab: when both day fields are restricted, either one is enough.
    eitherDay = !fields[2].startsWith("*") && !fields[4].startsWith("*");
  }

  static Cron parse(String schedule) {
    String[] fields = schedule.strip().split("\\s+", -1);
    if (fields.length != 5) {
      throw notCron(schedule, "it does not have five fields");
    }
    Cron cron;
    try {
      cron = new Cron(fields);
    } catch (RuntimeException e) {
      // The parser also fails with index errors, whose messages would help nobody.
      String reason = e instanceof IllegalArgumentException ? e.getMessage() : null;
      throw notCron(
          schedule,
          reason == null
              ? "a field is incomplete"
              : reason.replaceAll("^Failed to parse [^.]*\\. |[.!]$", ""));
    }
    // In 28 years each date falls on each weekday.
    if (LocalDate.of(2000, 1, 1).datesUntil(LocalDate.of(2028, 1, 1)).noneMatch(cron::firesOn)) {
      throw new IllegalArgumentException(
          "The schedule \"%s\" never fires: none of its months has such a day."
              .formatted(schedule));
    }
    return cron;
  }

  /** In order. */
  Stream<LocalDateTime> timesOn(LocalDate date) {
    return firesOn(date)
        ? hours.stream().boxed().flatMap(h -> minutes.stream().mapToObj(m -> date.atTime(h, m)))
        : Stream.empty();
  }

  /** A time matches if it matches any of them. */
  List<DayRule> rules() {
    if (!eitherDay) {
      return List.of(rule(days.stream(), weekdays.stream()));
    }
    return List.of(
        rule(days.stream(), IntStream.rangeClosed(0, 6)),
        rule(IntStream.rangeClosed(1, 31), weekdays.stream()));
  }

  private DayRule rule(IntStream ofMonth, IntStream ofWeek) {
    return new DayRule(
        minutes.stream().boxed().toList(),
        hours.stream().boxed().toList(),
        ofMonth.boxed().toList(),
        months.stream().boxed().toList(),
        ofWeek.boxed().toList());
  }

  private boolean firesOn(LocalDate date) {
    boolean day = days.get(date.getDayOfMonth());
    boolean weekday = weekdays.get(date.getDayOfWeek().getValue() % 7);
    return months.get(date.getMonthValue()) && (eitherDay ? day || weekday : day && weekday);
  }

  private static BitSet values(FieldExpression field, int min, int max) {
    BitSet values = new BitSet();
    if (field instanceof And list) {
      list.getExpressions().forEach(item -> values.or(values(item, min, max)));
      return values;
    }
    FieldExpression range = field instanceof Every every ? every.getExpression() : field;
    int step = field instanceof Every every ? every.getPeriod().getValue() : 1;
    int from = min;
    int to = max;
    if (range instanceof Between between
        && between.getFrom().getValue() instanceof Integer first
        && between.getTo().getValue() instanceof Integer last) {
      from = first;
      to = last;
    } else if (range instanceof On on) {
      from = on.getTime().getValue();
      to = field instanceof Every ? max : from;
    } else if (!(range instanceof Always)) {
      throw new IllegalArgumentException(field.asString() + " is not supported");
    }
    if (step < 1 || from < min) {
      throw new IllegalArgumentException(field.asString() + " is out of range");
    }
    // A range may wrap, as FRI-MON does, and Sunday is both 0 and 7.
    int cycle = max - min + 1;
    for (int value = from; value <= (to < from ? to + cycle : to); value += step) {
      values.set(min + (value - min) % cycle);
    }
    return values;
  }

  private static IllegalArgumentException notCron(String schedule, String reason) {
    return new IllegalArgumentException(
        ("The schedule \"%s\" is not valid cron: %s. Write minute, hour, day of month, month and"
                + " day of week, such as \"0 1 * * *\" for 01:00 each day.")
            .formatted(schedule, reason));
  }
}
