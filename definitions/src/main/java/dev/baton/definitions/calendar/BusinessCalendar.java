package dev.baton.definitions.calendar;

import dev.baton.workflows.Refusal;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Year;
import java.time.format.TextStyle;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * The open and closed days of some whole years. Asking about any other day is a {@link Refusal}.
 *
 * @param holidays why each is closed
 * @param open days that are open whatever the weekend and the holidays say
 */
public record BusinessCalendar(
    String name,
    int firstYear,
    int lastYear,
    Set<DayOfWeek> weekend,
    Map<LocalDate, String> holidays,
    Set<LocalDate> open) {

  public static final Set<DayOfWeek> WEEKEND = Set.of(DayOfWeek.SATURDAY, DayOfWeek.SUNDAY);

  /** That of a pipeline which names none. */
  public static final BusinessCalendar EVERY_DAY =
      new BusinessCalendar("", Year.MIN_VALUE, Year.MAX_VALUE, Set.of(), Map.of(), Set.of());

  private static final int DAYS_OF_NOTICE = 90;

  /** Sorted, so that equal calendars are written alike. */
  public BusinessCalendar {
    weekend = Collections.unmodifiableSet(new TreeSet<>(weekend));
    holidays = Collections.unmodifiableMap(new TreeMap<>(holidays));
    open = Collections.unmodifiableSet(new TreeSet<>(open));
  }

  public boolean covers(LocalDate date) {
    return date.getYear() >= firstYear && date.getYear() <= lastYear;
  }

  public boolean isOpen(LocalDate date) {
    return whyClosed(date).isEmpty();
  }

  /** The holiday or the day of the week; empty on an open day. */
  public Optional<String> whyClosed(LocalDate date) {
    if (!covers(date)) {
      throw new Refusal(
          "The calendar %s covers %d to %d, so it cannot tell whether %s is open. %s"
              .formatted(name, firstYear, lastYear, date, howToExtend()));
    }
    if (open.contains(date)) {
      return Optional.empty();
    }
    DayOfWeek day = date.getDayOfWeek();
    return weekend.contains(day)
        ? Optional.of(day.getDisplayName(TextStyle.FULL, Locale.ENGLISH))
        : Optional.ofNullable(holidays.get(date));
  }

  /** The nth open day after the date, or before it if negative. Zero is the first from it on. */
  public LocalDate plusBusinessDays(LocalDate date, int days) {
    LocalDate day = days == 0 ? date.minusDays(1) : date;
    for (long left = Math.max(1, Math.abs((long) days)); left > 0; ) {
      day = day.plusDays(days < 0 ? -1 : 1);
      left -= isOpen(day) ? 1 : 0;
    }
    return day;
  }

  /** The closed days outside its weekend, in order. */
  public List<LocalDate> closedWeekdays(int year) {
    LocalDate first = LocalDate.of(year, 1, 1);
    return first
        .datesUntil(first.plusYears(1))
        .filter(day -> !isOpen(day) && !weekend.contains(day.getDayOfWeek()))
        .toList();
  }

  /** A warning, from 90 days before its last day on. */
  public Optional<String> runningOut(LocalDate today) {
    return today.plusDays(DAYS_OF_NOTICE).getYear() <= lastYear
        ? Optional.empty()
        : Optional.of(
            "The calendar %s ends with %d, and a run for a later day is refused. %s"
                .formatted(name, lastYear, howToExtend()));
  }

  private String howToExtend() {
    return Rails.named(name).isPresent()
        ? "For other years, upgrade Baton or write a calendar of your own."
        : "Add the year's closed days, and change firstYear or lastYear.";
  }
}
