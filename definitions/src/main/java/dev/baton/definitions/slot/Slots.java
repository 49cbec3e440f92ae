package dev.baton.definitions.slot;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.baton.workflows.Refusal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides which run a start means. */
public final class Slots {
  private static final int MAX_CHOICES = 6;

  /** Temporal's clock may be ahead of this one, and that must not cost a scheduled run. */
  private static final Duration SKEW = Duration.ofMinutes(1);

  /** A run recorded in another zone can have a business date this far from today's zone's. */
  private static final int ZONE_DAYS = 2;

  private final String pipeline;
  private final Timetable timetable;
  private final Instant now;
  private final RecordedRuns recorded;

  private Slots(String pipeline, Timetable timetable, Instant now, RecordedRuns recorded) {
    this.pipeline = pipeline;
    this.timetable = timetable;
    this.now = now;
    this.recorded = recorded;
  }

  /**
   * @param at as the user typed it; blank counts as absent
   * @param nominal the time for which a Schedule fired, if one did
   * @return a recorded run as it was recorded, or a new one
   * @throws Refusal that lists the choices and says what to type
   */
  public static Run choose(
      String pipeline,
      Timetable timetable,
      @Nullable String at,
      @Nullable Instant nominal,
      Instant now,
      RecordedRuns recorded) {
    if (at == null || at.isBlank()) {
      Instant time = nominal == null ? now : nominal;
      boolean skewed = time.isAfter(now) && !time.isAfter(now.plus(SKEW));
      boolean firing = nominal != null && new ClockChanges(timetable).slotOf(nominal).isPresent();
      return new Slots(pipeline, timetable, skewed ? time : now, recorded)
          .latest(firing ? time : lastOpen(timetable, time));
    }
    Slots slots = new Slots(pipeline, timetable, now, recorded);
    At parsed = At.parse(pipeline, timetable, at);
    if (parsed instanceof At.Day day) {
      return slots.on(day.date());
    }
    return parsed instanceof At.Time time ? slots.at(time) : slots.extra(now);
  }

  /** The runs of these dates, recorded or not, oldest first. There must be a schedule. */
  public static Stream<Run> between(
      String pipeline, Timetable timetable, LocalDate from, LocalDate to, RecordedRuns recorded) {
    Map<LocalDate, List<Run>> known =
        recorded.between(from, to).stream().collect(groupingBy(Run::businessDate));
    return from.datesUntil(to.plusDays(1))
        .flatMap(
            date ->
                new BusinessDay(pipeline, timetable, date, known.getOrDefault(date, List.of()))
                    .runs().stream());
  }

  /** On a Monday morning, a person means Friday's run and not Sunday's. */
  private static Instant lastOpen(Timetable timetable, Instant time) {
    if (timetable.schedule() == null) {
      return time;
    }
    Instant open = timetable.latestOpen(time);
    return open.equals(timetable.latest(time)) ? time : open;
  }

  private Run at(At.Time time) {
    Instant instant = time.instant().truncatedTo(ChronoUnit.MILLIS);
    List<Run> near = near(instant, instant);
    // An extra run that fell exactly on a slot does not take that slot's place.
    boolean slot = timetable.slotsOn(timetable.dateOf(instant)).contains(instant);
    return first(near, run -> run.id().slot().equals(time.text()))
        .or(() -> first(near, run -> !slot && run.asOf().equals(instant)))
        .orElseGet(() -> latest(instant));
  }

  private Run latest(Instant time) {
    if (timetable.schedule() == null) {
      return past(extra(time), List.of());
    }
    Instant slot = timetable.latest(time);
    List<Run> near = near(slot, time);
    LocalDate date = timetable.dateOf(slot);
    Run chosen =
        near.stream()
            .filter(run -> !run.extra() && !run.asOf().isBefore(slot) && !run.asOf().isAfter(time))
            .max(comparing(Run::asOf))
            .orElseGet(() -> new BusinessDay(pipeline, timetable, date, near).runOf(slot));
    return past(chosen, near);
  }

  private Run extra(Instant time) {
    Run fresh = timetable.extraAt(pipeline, time);
    return first(near(time, time), run -> run.extra() && run.asOf().equals(fresh.asOf()))
        .orElse(fresh);
  }

  private Run on(LocalDate date) {
    List<Run> known = recorded.between(date, date);
    boolean scheduled = timetable.schedule() != null;
    List<Run> runs = scheduled ? new BusinessDay(pipeline, timetable, date, known).runs() : known;
    if (runs.size() == 1) {
      return past(runs.get(0), known);
    }
    if (runs.size() > 1) {
      throw refusal(
          "has %s %s on %s. Give one as at: %s.",
          runs.size(), scheduled ? "slots" : "runs", date, choices(runs));
    }
    if (!scheduled) {
      throw refusal(
          "has no schedule, and no run on %s. Give at \"now\" for a new run, or a past time such"
              + " as %sT00:00 for a run as of that time.",
          date, timetable.dateOf(now).isBefore(date) ? timetable.dateOf(now) : date);
    }
    Instant start = timetable.instantOf(date.atStartOfDay());
    Stream<Run> neighbours =
        Stream.of(timetable.latest(start), timetable.next(start))
            .map(slot -> slot.isAfter(now) ? timetable.latest(now) : slot)
            .distinct()
            .map(slot -> timetable.runAt(pipeline, slot));
    throw refusal(
        "has no slot on %s: its schedule is \"%s\". Give as at one of %s, or \"now\" for an extra"
            + " run.",
        date,
        String.valueOf(timetable.schedule()),
        choices(Stream.concat(neighbours, known.stream()).sorted(comparing(Run::asOf)).toList()));
  }

  private Run past(Run run, List<Run> known) {
    if (!run.asOf().isAfter(now) || known.contains(run)) {
      return run;
    }
    throw refusal(
        "cannot run for %s (%s), which is in the future. Give %s.",
        run.id().slot(),
        timetable.zone(),
        timetable.schedule() == null
            ? "a past time as at, or \"now\""
            : "at %s for the latest slot, or \"now\" for an extra run"
                .formatted(latest(now).id().slot()));
  }

  private List<Run> near(Instant from, Instant to) {
    return recorded.between(
        timetable.dateOf(from).minusDays(ZONE_DAYS), timetable.dateOf(to).plusDays(ZONE_DAYS));
  }

  private static Optional<Run> first(List<Run> runs, Predicate<Run> test) {
    return runs.stream().filter(test).findFirst();
  }

  private static String choices(List<Run> runs) {
    if (runs.size() <= MAX_CHOICES) {
      return runs.stream().map(run -> run.id().slot()).collect(joining(", "));
    }
    return choices(runs.subList(0, MAX_CHOICES - 1))
        + ", ... "
        + runs.get(runs.size() - 1).id().slot();
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private Refusal refusal(String format, Object... values) {
    return new Refusal(pipeline + " " + format.formatted(values));
  }
}
