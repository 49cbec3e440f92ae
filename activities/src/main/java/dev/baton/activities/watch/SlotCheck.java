package dev.baton.activities.watch;

import static java.util.stream.Collectors.toSet;

import dev.baton.definitions.Node;
import dev.baton.definitions.Pipeline;
import dev.baton.definitions.slot.Run;
import dev.baton.definitions.slot.Slots;
import dev.baton.definitions.slot.Timetable;
import dev.baton.ledger.Ledger;
import dev.baton.ledger.RunRecord;
import dev.baton.ledger.alert.Alert;
import dev.baton.ledger.alert.Event;
import dev.baton.ledger.watch.Findings.Told;
import dev.baton.ledger.watch.Watch;
import dev.baton.workflows.RunId;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Judges the slots of a pipeline that have no run. */
record SlotCheck(
    Ledger ledger, Pipeline pipeline, WatchSettings settings, Wording words, Instant now) {
  /** An older slot's page says all there is to say, so its nodes' deadlines add nothing. */
  private static final Duration RECENT = Duration.ofDays(2);

  /**
   * @param through each slot up to here is dealt with
   */
  record Result(List<Finding> findings, Instant through) {}

  /**
   * @param latest the recorded run with the latest instant
   * @param madeUpTo slots before this no longer matter
   */
  Result check(Watch watch, Optional<RunRecord> latest, Instant madeUpTo) {
    List<Told> told = ledger.findings().withoutRun(pipeline.name());
    List<Run> unstarted = new ArrayList<>();
    told.stream()
        .filter(t -> t.event() == Event.NEVER_STARTED)
        .map(this::slot)
        .forEach(unstarted::add);
    Instant through = watch.slotsThrough();
    // A poll does not start while the one before it is open.
    Instant busyUntil =
        latest
            .filter(run -> pipeline.polls())
            .map(run -> Objects.requireNonNullElse(run.closedAt(), now))
            .orElse(Instant.MIN);
    LocalDate today = LocalDate.ofInstant(now, timetable().zone());
    LocalDate first = LocalDate.ofInstant(through, timetable().zone());
    for (LocalDate date = first; !date.isAfter(today); date = date.plusDays(1)) {
      List<Run> due = due(date, watch.slotsThrough());
      List<Run> recorded =
          due.isEmpty() ? due : ledger.runs().of(pipeline.name()).between(date, date);
      for (Run slot : due) {
        if (slot.asOf().isAfter(busyUntil) && !hasRun(slot, recorded)) {
          unstarted.add(slot);
        }
        through = startBy(slot).isBefore(now) ? slot.asOf() : through;
      }
    }
    Set<RunId> paged =
        told.stream().filter(t -> t.event() == Event.MISSED).map(Told::run).collect(toSet());
    List<Finding> findings = new ArrayList<>();
    for (Run slot : unstarted) {
      if (expected(slot, watch.since(), madeUpTo)) {
        boolean recent = slot.asOf().plus(RECENT).isAfter(now) || paged.contains(slot.id());
        findings.addAll(findings(slot, recent ? deadlines(slot) : List.of()));
      }
    }
    closedDay(watch).ifPresent(findings::add);
    return new Result(findings, through);
  }

  private List<Run> due(LocalDate date, Instant after) {
    return timetable().slotsOn(date).stream()
        .filter(slot -> slot.isAfter(after) && !slot.isAfter(now))
        .map(slot -> timetable().runAt(pipeline.name(), slot))
        .toList();
  }

  /** Its own, or one from before the schedule moved, which a start of the slot would join. */
  private boolean hasRun(Run slot, List<Run> recorded) {
    return !recorded.isEmpty()
        && (recorded.contains(slot)
            || recorded.contains(
                Slots.choose(
                    pipeline.name(), timetable(), null, slot.asOf(), now, (a, b) -> recorded)));
  }

  private boolean expected(Run slot, Instant since, Instant madeUpTo) {
    return !slot.asOf().isBefore(since) && !slot.asOf().isBefore(madeUpTo) && !closed(slot);
  }

  private List<Finding> findings(Run slot, List<Deadline> deadlines) {
    // Only the latest poll makes up for all that were missed.
    String command =
        pipeline.polls() ? "baton run " + pipeline.name() : Wording.command("run", slot.id());
    List<Finding> findings = new ArrayList<>();
    Instant startBy = startBy(slot);
    if (startBy.isBefore(now)) {
      String cause =
          "%s should have started by %s. Check that Temporal is up and the schedule is not paused."
              .formatted(slot.id(), words.time(startBy));
      Optional<Instant> cutoff =
          deadlines.stream().filter(d -> d.ahead(now)).map(Deadline::at).min(Instant::compareTo);
      findings.add(
          Finding.of(
              Alert.of(Event.NEVER_STARTED, slot.id(), cause)
                  .withTags(pipeline.root().tags())
                  .withCutoff(cutoff.orElse(null))
                  .withCommand(command)));
    }
    deadlines.forEach(d -> d.missed(now, Instant.MIN, words, command).ifPresent(findings::add));
    return findings;
  }

  /** All but the root's {@code startBy}, which is what makes a slot missed. */
  private List<Deadline> deadlines(Run slot) {
    Map<LocalTime, Instant> instants = new HashMap<>();
    List<Deadline> deadlines = new ArrayList<>();
    for (Node node : words.nodes().values()) {
      for (Deadline.Type type : Deadline.Type.values()) {
        boolean cutoff = type == Deadline.Type.CUTOFF;
        LocalTime time = cutoff ? node.times().cutoff() : node.times().startBy();
        if (time != null && (cutoff || !node.name().equals(pipeline.name()))) {
          Instant at = instants.computeIfAbsent(time, t -> timetable().timeOf(slot, t));
          deadlines.add(new Deadline(slot, node.name(), type, at, null));
        }
      }
    }
    return deadlines;
  }

  /** Nothing is late on a closed day, but a schedule that does not fire is worth knowing of. */
  private Optional<Finding> closedDay(Watch watch) {
    return Stream.ofNullable(timetable().schedule())
        .map(schedule -> timetable().latest(now.minus(settings.startGrace())))
        .filter(slot -> !slot.isBefore(watch.since()) && !pipeline.polls())
        .map(slot -> timetable().runAt(pipeline.name(), slot))
        .filter(slot -> closed(slot) && nothingRecordedSince(slot.businessDate()))
        .map(
            slot ->
                slot.id()
                    + " falls on a closed day, but its start never came to record that. Check that"
                    + " Temporal is up and the schedule is not paused, before the next open day.")
        .map(cause -> Alert.of(Event.NEVER_STARTED, pipeline.name(), cause).quiet())
        .map(alert -> Finding.of(alert.withTags(pipeline.root().tags())))
        .findFirst();
  }

  private boolean nothingRecordedSince(LocalDate date) {
    LocalDate today = LocalDate.ofInstant(now, timetable().zone());
    return ledger.runs().of(pipeline.name()).between(date, today).isEmpty();
  }

  /** A day that the calendar does not cover is not known to be closed, and its start is refused. */
  private boolean closed(Run slot) {
    LocalDate date = slot.businessDate();
    return pipeline.calendar().covers(date) && !pipeline.calendar().isOpen(date);
  }

  private Instant startBy(Run slot) {
    LocalTime time = pipeline.root().times().startBy();
    return time == null ? slot.asOf().plus(settings.startGrace()) : timetable().timeOf(slot, time);
  }

  private Run slot(Told told) {
    LocalDateTime time = LocalDateTime.parse(Objects.requireNonNull(told.run()).slot());
    return timetable().runAt(pipeline.name(), time.atZone(timetable().zone()).toInstant());
  }

  private Timetable timetable() {
    return pipeline.timetable();
  }
}
