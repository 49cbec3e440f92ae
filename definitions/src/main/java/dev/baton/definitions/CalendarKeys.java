package dev.baton.definitions;

import dev.baton.definitions.calendar.BusinessCalendar;
import dev.baton.definitions.spec.Checked;
import dev.baton.definitions.spec.Form;
import dev.baton.definitions.spec.Key;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A calendar as it is written, in a file of its own or under a pipeline's {@code calendar}. */
record CalendarKeys(
    @Key(
            value = "fed, payments-canada, target2, becs, brazil, or a NAME.calendar.yaml's NAME.",
            form = Form.NAME)
        @Nullable String base,
    @Key(value = "The first year that it covers.", min = 2000, max = 2099)
        @Nullable Integer firstYear,
    @Key(value = "The last year that it covers.", min = 2000, max = 2099)
        @Nullable Integer lastYear,
    @Key("The days of the week that are closed. By default the base's, else Saturday and Sunday.")
        List<DayOfWeek> weekend,
    @Key("More days that are closed.") List<LocalDate> closed,
    @Key("Days that are open, whatever the base and the weekend say.") List<LocalDate> open)
    implements Checked {

  @Override
  public void check(Review review) {
    if (!review.given("base") && !(review.given("firstYear") && review.given("lastYear"))) {
      review.fault("must have a base, or firstYear and lastYear to say which years it covers.");
    }
    if (weekend.size() == DayOfWeek.values().length) {
      review.fault("is the whole week. Leave a day open.", "weekend");
    }
    Set<LocalDate> shut = Set.copyOf(closed);
    for (LocalDate day : open) {
      if (shut.contains(day)) {
        review.fault("has " + day + ", and so has closed. Remove one.", "open", day.toString());
      }
    }
  }

  /**
   * Only after {@link #check} found nothing. What the base shows to be wrong goes to the review.
   */
  BusinessCalendar over(@Nullable BusinessCalendar under, String name, Review review) {
    BusinessCalendar from = under != null ? under : BusinessCalendar.EVERY_DAY;
    int first = Objects.requireNonNullElse(firstYear, from.firstYear());
    int last = Objects.requireNonNullElse(lastYear, from.lastYear());
    if (Math.min(first, last) < from.firstYear() || Math.max(first, last) > from.lastYear()) {
      review.fault(
          "is outside the years of %s, %d to %d."
              .formatted(from.name(), from.firstYear(), from.lastYear()),
          first < from.firstYear() || first > from.lastYear() ? "firstYear" : "lastYear");
    } else if (first > last) {
      review.fault("is before firstYear.", "lastYear");
    }
    Map<LocalDate, String> holidays = new HashMap<>(from.holidays());
    closed.forEach(day -> holidays.putIfAbsent(day, "listed as closed"));
    Set<LocalDate> opened = new HashSet<>(from.open());
    closed.forEach(opened::remove);
    opened.addAll(open);
    Set<DayOfWeek> inherited = under != null ? under.weekend() : BusinessCalendar.WEEKEND;
    Set<DayOfWeek> rest = review.given("weekend") ? Set.copyOf(weekend) : inherited;
    BusinessCalendar calendar = new BusinessCalendar(name, first, last, rest, holidays, opened);
    if (first <= last) {
      checkCovered(calendar, "closed", closed, review);
      checkCovered(calendar, "open", open, review);
    }
    return calendar;
  }

  private static void checkCovered(
      BusinessCalendar calendar, String key, List<LocalDate> days, Review review) {
    for (LocalDate day : days) {
      if (!calendar.covers(day)) {
        review.fault(
            "has %s, which is outside the calendar's years, %d to %d."
                .formatted(day, calendar.firstYear(), calendar.lastYear()),
            key,
            day.toString());
      }
    }
  }
}
