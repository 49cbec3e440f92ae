package dev.baton.definitions.slot;

import dev.baton.definitions.calendar.BusinessCalendar;
import dev.baton.workflows.RunId;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A pipeline's schedule, zone and calendar. A closed day has its slots like any other. A local time
 * that occurs twice means the first, and one that is skipped means the end of the gap.
 *
 * @param schedule five-field cron in local time, or null if the pipeline runs only when started
 */
public record Timetable(ZoneId zone, @Nullable String schedule, BusinessCalendar calendar) {
  private static final DateTimeFormatter EXTRA =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSS", Locale.ROOT);

  /**
   * @throws IllegalArgumentException with a message for the user, if the schedule is not cron or
   *     never fires
   */
  public static Timetable of(ZoneId zone, @Nullable String schedule) {
    if (schedule != null) {
      Cron.parse(schedule);
    }
    return new Timetable(zone, schedule, BusinessCalendar.EVERY_DAY);
  }

  /** The slots with this business date, in order; none if there is no schedule. */
  public List<Instant> slotsOn(LocalDate date) {
    return schedule == null ? List.of() : slotsOn(cron(), date).toList();
  }

  /** The first slot strictly after the instant. There must be a schedule. */
  public Instant next(Instant after) {
    Cron cron = cron();
    for (LocalDate date = dateOf(after); ; date = date.plusDays(1)) {
      Optional<Instant> slot = slotsOn(cron, date).filter(after::isBefore).findFirst();
      if (slot.isPresent()) {
        return slot.get();
      }
    }
  }

  /** The latest slot at or before the instant. There must be a schedule. */
  public Instant latest(Instant atOrBefore) {
    Cron cron = cron();
    // Clocks that go back across midnight put tomorrow's first slot in the past.
    for (LocalDate date = dateOf(atOrBefore).plusDays(1); ; date = date.minusDays(1)) {
      Optional<Instant> slot =
          slotsOn(cron, date).filter(s -> !s.isAfter(atOrBefore)).max(Instant::compareTo);
      if (slot.isPresent()) {
        return slot.get();
      }
    }
  }

  /**
   * The first occurrence of a time of day at or after the run's slot. An extra run counts from its
   * business date's first slot, else from the start of that day.
   */
  public Instant timeOf(Run run, LocalTime time) {
    LocalDateTime anchor =
        run.extra()
            ? slotsOn(run.businessDate()).stream()
                .findFirst()
                .map(this::asWritten)
                .orElse(run.businessDate().atStartOfDay())
            : asWritten(run.asOf());
    LocalDateTime sameDay = anchor.with(time);
    boolean passed =
        sameDay.isBefore(anchor) || (!run.extra() && instantOf(sameDay).isBefore(run.asOf()));
    return instantOf(passed ? sameDay.plusDays(1) : sameDay);
  }

  /** The schedule as wall-clock times, which match any of these. There must be a schedule. */
  public List<DayRule> rules() {
    return cron().rules();
  }

  /** The latest slot at or before the instant that is on an open day. There must be a schedule. */
  Instant latestOpen(Instant atOrBefore) {
    Instant slot = latest(atOrBefore);
    while (!calendar.isOpen(dateOf(slot))) {
      slot = latest(instantOf(dateOf(slot).atStartOfDay()).minusNanos(1));
    }
    return slot;
  }

  /** The scheduled run of a slot. */
  public Run runAt(String pipeline, Instant slot) {
    String text = LocalDateTime.ofInstant(slot, zone).toString();
    return new Run(new RunId(pipeline, text), slot, dateOf(slot), zone, false);
  }

  /** Its slot text always has milliseconds, so that it is never that of a scheduled run. */
  Run extraAt(String pipeline, Instant instant) {
    ZonedDateTime time = instant.truncatedTo(ChronoUnit.MILLIS).atZone(zone);
    boolean secondPass = !time.equals(time.withEarlierOffsetAtOverlap());
    String text = EXTRA.format(time) + (secondPass ? time.getOffset().getId() : "");
    return new Run(new RunId(pipeline, text), time.toInstant(), time.toLocalDate(), zone, true);
  }

  Instant instantOf(LocalDateTime time) {
    ZoneOffsetTransition change = zone.getRules().getTransition(time);
    return change != null && change.isGap() ? change.getInstant() : time.atZone(zone).toInstant();
  }

  LocalDate dateOf(Instant instant) {
    return LocalDate.ofInstant(instant, zone);
  }

  /** A slot's time in the schedule, which is earlier than on the clock if it fell in a gap. */
  private LocalDateTime asWritten(Instant slot) {
    Stream<LocalDateTime> times = schedule == null ? Stream.empty() : around(cron(), dateOf(slot));
    return times
        .filter(time -> instantOf(time).equals(slot))
        .findFirst()
        .orElse(LocalDateTime.ofInstant(slot, zone));
  }

  private Stream<Instant> slotsOn(Cron cron, LocalDate date) {
    return around(cron, date).map(this::instantOf).filter(s -> dateOf(s).equals(date)).distinct();
  }

  /** Includes the day before, since a gap that ends at midnight moves a slot to the next date. */
  private static Stream<LocalDateTime> around(Cron cron, LocalDate date) {
    return Stream.concat(cron.timesOn(date.minusDays(1)), cron.timesOn(date));
  }

  private Cron cron() {
    if (schedule == null) {
      throw new IllegalStateException("A pipeline with no schedule has no slots.");
    }
    return Cron.parse(schedule);
  }
}
