package dev.baton.definitions.calendar;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.temporal.TemporalAdjusters;
import java.util.Map;
import java.util.TreeMap;

/** One year's holidays, and the rules that place them. */
final class Holidays {
  private final int year;
  private final Map<LocalDate, String> days = new TreeMap<>();

  Holidays(int year) {
    this.year = year;
  }

  Holidays on(int month, int day, String name) {
    return add(LocalDate.of(year, month, day), name);
  }

  /** The first such day of the week from a date on: the third Monday is the first from the 15th. */
  Holidays first(DayOfWeek weekday, int month, int from, String name) {
    return add(LocalDate.of(year, month, from).with(TemporalAdjusters.nextOrSame(weekday)), name);
  }

  /** On a Sunday it closes the Monday. On a Saturday it closes nothing. */
  Holidays movedFromSunday(int month, int day, String name) {
    LocalDate date = LocalDate.of(year, month, day);
    return add(date.getDayOfWeek() == DayOfWeek.SUNDAY ? date.plusDays(1) : date, name);
  }

  /** On a weekend or an earlier holiday, it closes the next free weekday. */
  Holidays moved(int month, int day, String name) {
    LocalDate date = LocalDate.of(year, month, day);
    while (BusinessCalendar.WEEKEND.contains(date.getDayOfWeek()) || days.containsKey(date)) {
      date = date.plusDays(1);
    }
    return add(date, name);
  }

  Holidays fromEaster(int offset, String name) {
    return add(easter().plusDays(offset), name);
  }

  Map<LocalDate, String> days() {
    return days;
  }

  private Holidays add(LocalDate date, String name) {
    days.putIfAbsent(date, name);
    return this;
  }

  /** Gauss's rule for the Paschal full moon, with the constants of 1900 to 2199. */
  private LocalDate easter() {
    int moon = (19 * (year % 19) + 24) % 30;
    return LocalDate.of(year, 3, 21)
        .plusDays(moon >= 28 ? moon - 1 : moon)
        .with(TemporalAdjusters.next(DayOfWeek.SUNDAY));
  }
}
