package dev.baton.activities.watch;

import com.google.common.collect.Maps;
import dev.baton.definitions.Fault;
import dev.baton.definitions.Node;
import dev.baton.definitions.Pipeline;
import dev.baton.ledger.Ledger;
import dev.baton.ledger.RunRecord;
import dev.baton.ledger.RunRecord.State;
import dev.baton.ledger.alert.Alert;
import dev.baton.ledger.alert.Event;
import dev.baton.ledger.watch.History.Unsettled;
import dev.baton.ledger.watch.Watch;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Judges one pipeline, pass after pass. */
final class PipelineWatch {
  private static final Set<State> PUT_ASIDE =
      EnumSet.of(State.ABANDONED, State.SKIPPED, State.SUPERSEDED);

  /** How long the warning that a pipeline was removed stays open. */
  private static final Duration NOTICE = Duration.ofDays(1);

  private final Ledger ledger;
  private final WatchSettings settings;
  private final String name;
  private final Tenure tenure;
  private final Standings standings;

  /**
   * The definition that last loaded. Runs and slots are judged by it while a later one does not.
   */
  private @Nullable Pipeline lastGood;

  private Wording words = Wording.of(null);

  PipelineWatch(Ledger ledger, WatchSettings settings, String name, String worker) {
    this.ledger = ledger;
    this.settings = settings;
    this.name = name;
    this.tenure = new Tenure(ledger, name, worker);
    this.standings = new Standings(ledger);
  }

  Outlook judge(@Nullable Pipeline loaded, List<Fault> faults, Instant now) {
    if (loaded != null) {
      ledger.timetables().put(name, loaded.timetable());
      words = loaded.equals(lastGood) ? words : Wording.of(loaded);
      lastGood = loaded;
    }
    List<RunRecord> through = new ArrayList<>();
    Outlook outlook =
        ledger
            .watches()
            .exclusively(
                name,
                () ->
                    tenure
                        .update(loaded, !faults.isEmpty(), now)
                        .map(watch -> judge(watch, faults, through))
                        .orElseGet(() -> Outlook.of(name, broken(faults).stream().toList())));
    // Outside the transaction, so that it holds no run's row while it waits for an alert's.
    through.forEach(ledger.history()::settle);
    return outlook;
  }

  private Outlook judge(Watch watch, List<Fault> faults, List<RunRecord> through) {
    Instant now = watch.judgedAt();
    Instant removedAt = watch.removedAt();
    if (removedAt != null) {
      List<Finding> notice = removedAt.plus(NOTICE).isAfter(now) ? List.of(removed()) : List.of();
      return Outlook.of(name, new Episodes(ledger, name, false, false, now).update(notice));
    }
    Pipeline pipeline = lastGood;
    boolean polls = pipeline != null && pipeline.polls();
    Optional<RunRecord> latest = ledger.runs().latest(name);
    Optional<RunRecord> success = ledger.history().lastSuccess(name);
    Instant madeUpTo = success.filter(s -> polls).map(s -> s.run().asOf()).orElse(Instant.MIN);

    List<Finding> findings = new ArrayList<>();
    broken(faults).map(Finding::of).ifPresent(findings::add);
    Instant slotsThrough = watch.slotsThrough();
    // Slots before runs: one that starts in between is then seen twice, and not overlooked.
    if (pipeline != null) {
      var slots =
          new SlotCheck(ledger, pipeline, settings, words, now).check(watch, latest, madeUpTo);
      findings.addAll(slots.findings());
      slotsThrough = slots.through();
      calendar(pipeline, now).ifPresent(findings::add);
    } else {
      findings.addAll(missedBefore());
    }
    @Nullable Standing ofLatest = null;
    for (Unsettled run : ledger.history().unsettled(name)) {
      RunRecord record = run.record();
      boolean madeUp = record.closedAt() != null && record.run().asOf().isBefore(madeUpTo);
      boolean judged = !madeUp && !PUT_ASIDE.contains(record.state());
      if (judged && run.startedAt() != null) {
        Standing standing = standings.of(record, run.startedAt(), now);
        findings.addAll(new RunCheck(run, standing, settings, words, now).findings(watch.since()));
        ofLatest = latest.equals(Optional.of(record)) ? standing : ofLatest;
      }
      if (!judged || record.state() == State.SUCCEEDED) {
        through.add(record);
      }
    }
    ledger.watches().put(name, watch.judged(slotsThrough, now));
    return new Outlook(
        name,
        Maps.transformValues(words.nodes(), Node::tags),
        new Episodes(ledger, name, polls, frequent(now), now).update(findings),
        latest.map(RunRecord::state).orElse(null),
        success.map(RunRecord::closedAt).orElse(null),
        ofLatest != null ? ofLatest.margins(now) : margins(latest, now));
  }

  private Map<String, Duration> margins(Optional<RunRecord> settled, Instant now) {
    return settled
        .filter(run -> run.state() == State.SUCCEEDED)
        .map(run -> standings.of(run, Objects.requireNonNull(run.openedAt()), now).margins(now))
        .orElse(Map.of());
  }

  /** With no definition to judge them by, the slots that were missed stay missed. */
  private List<Finding> missedBefore() {
    return ledger.findings().withoutRun(name).stream()
        .map(
            told ->
                Alert.of(told.event(), name, told.run() + " has not started.").withKey(told.key()))
        .map(Finding::of)
        .toList();
  }

  private boolean frequent(Instant now) {
    if (lastGood == null || lastGood.timetable().schedule() == null) {
      return false;
    }
    Instant slot = lastGood.timetable().latest(now);
    return lastGood.timetable().next(slot).isBefore(slot.plus(Episodes.SHARED_FOR));
  }

  private Optional<Finding> calendar(Pipeline pipeline, Instant now) {
    return pipeline
        .calendar()
        .runningOut(LocalDate.ofInstant(now, words.zone()))
        .map(cause -> Finding.of(alert(Event.CALENDAR_ENDING, cause)));
  }

  private Optional<Alert> broken(List<Fault> faults) {
    return Optional.of(faults)
        .filter(found -> !found.isEmpty())
        .map(found -> "Every start of " + name + " is refused. " + Definitions.describe(found))
        .map(cause -> alert(Event.BROKEN_DEFINITION, cause).withCommand("baton validate"));
  }

  private Finding removed() {
    return Finding.of(
        alert(
            Event.REMOVED,
            name + " is no longer in the pipelines' folder, so it is neither run nor watched."));
  }

  private Alert alert(Event event, String cause) {
    return Alert.of(event, name, cause).withTags(words.tags(name));
  }
}
