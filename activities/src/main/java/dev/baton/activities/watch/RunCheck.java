package dev.baton.activities.watch;

import dev.baton.activities.watch.Finding.Force;
import dev.baton.ledger.NodeRecord;
import dev.baton.ledger.RunRecord;
import dev.baton.ledger.RunRecord.State;
import dev.baton.ledger.alert.Alert;
import dev.baton.ledger.alert.Event;
import dev.baton.ledger.watch.Forecast;
import dev.baton.ledger.watch.History.Unsettled;
import dev.baton.workflows.Durations;
import dev.baton.workflows.RunId;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Judges one run that has started. */
record RunCheck(
    Unsettled run, Standing standing, WatchSettings settings, Wording words, Instant now) {
  /** A forecast that wavers around its cutoff is one episode. */
  private static final Duration CLEAR_MARGIN = Duration.ofMinutes(5);

  private static final int PATH_SHOWN = 6;

  List<Finding> findings(Instant watchedSince) {
    Instant bindsFrom = bindsFrom(watchedSince);
    String command = Wording.command(moving() ? "status" : "run", id());
    List<Finding> findings = new ArrayList<>();
    for (Deadline deadline : standing.deadlines()) {
      deadline.missed(now, bindsFrom, words, command).ifPresent(findings::add);
      atRisk(deadline, command).ifPresent(findings::add);
    }
    Stream.of(stalled(), unfinished(), halted()).flatMap(Optional::stream).forEach(findings::add);
    return findings;
  }

  /** Whoever asks for work after its deadline knows that the time has passed. */
  private Instant bindsFrom(Instant watchedSince) {
    RunRecord record = run.record();
    return Stream.of(
            watchedSince,
            run.askedAgainAt(),
            record.backfill() ? record.openedAt() : null,
            record.run().extra() ? run.startedAt() : null)
        .filter(Objects::nonNull)
        .max(Instant::compareTo)
        .orElseThrow();
  }

  private Optional<Finding> atRisk(Deadline cutoff, String command) {
    if (cutoff.type() != Deadline.Type.CUTOFF || cutoff.met() != null) {
      return Optional.empty();
    }
    Instant end = standing.expected(cutoff).orElse(now);
    if (end.plus(CLEAR_MARGIN).isBefore(cutoff.at())) {
      return Optional.empty();
    }
    boolean late = end.isAfter(cutoff.at());
    String cause =
        "%s is expected to be done %s %s its cutoff, %s.%s"
            .formatted(
                cutoff.name(),
                Durations.text(Duration.between(cutoff.at(), end).abs()),
                late ? "after" : "before",
                words.time(cutoff.at()),
                path(cutoff));
    return Optional.of(
        new Finding(
            cutoff.about(Event.AT_RISK, cause, words).withCommand(command),
            late && cutoff.ahead(now) ? Force.ALERTS : Force.EXCUSED));
  }

  private String path(Deadline cutoff) {
    Forecast forecast = standing.forecast();
    List<Forecast.Leg> path = forecast == null ? List.of() : forecast.criticalPath(cutoff.node());
    List<String> legs = path.stream().limit(PATH_SHOWN).map(this::leg).toList();
    String more = path.size() > PATH_SHOWN ? " and " + (path.size() - PATH_SHOWN) + " more" : "";
    return legs.isEmpty() ? "" : " The critical path is " + String.join(", ", legs) + more + ".";
  }

  private String leg(Forecast.Leg leg) {
    return leg.start().isBefore(now)
        ? "%s (running for %s)"
            .formatted(leg.job(), Durations.text(Duration.between(leg.start(), now)))
        : "%s (%s)".formatted(leg.job(), Durations.text(Duration.between(leg.start(), leg.end())));
  }

  private Optional<Finding> stalled() {
    return Optional.ofNullable(standing.stall())
        .filter(stall -> stall.due().plus(settings.stallGrace()).isBefore(now))
        .map(stall -> id() + " is open, but nothing moves. " + stall.explain(words))
        .map(cause -> alert(Event.STALLED, cause))
        // A poll that stands still holds up all later ones, whoever started it.
        .map(alert -> run.record().backfill() && !run.record().polls() ? alert.quiet() : alert)
        .map(Finding::of);
  }

  /** A run that a person ended with work left, and of which no halt has told. */
  private Optional<Finding> unfinished() {
    State state = run.record().state();
    Instant closed = run.record().closedAt();
    if ((state != State.CANCELLED && state != State.PARTIAL)
        || !standing.halted().isEmpty()
        || closed == null
        || !closed.plus(settings.unfinishedGrace()).isBefore(now)) {
      return Optional.empty();
    }
    String how = state == State.PARTIAL ? "did only what was asked" : "was cancelled";
    String cause =
        "%s %s at %s, and has jobs that are not done. Start it again, or abandon it."
            .formatted(id(), how, words.time(closed));
    return Optional.of(Finding.of(alert(Event.UNFINISHED, cause)));
  }

  private Optional<Finding> halted() {
    List<NodeRecord> jobs = standing.halted();
    if (jobs.isEmpty() && run.record().state() != State.HALTED) {
      return Optional.empty();
    }
    String first = jobs.isEmpty() ? id().toString() : id().child(jobs.get(0).name());
    String more = jobs.size() > 1 ? " and " + (jobs.size() - 1) + " more" : "";
    Alert alert = alert(Event.HALTED, first + more + " halted.");
    return Optional.of(new Finding(run.record().backfill() ? alert.quiet() : alert, Force.SHOWN));
  }

  private Alert alert(Event event, String cause) {
    return Alert.of(event, id(), cause)
        .withTags(words.tags(id().pipeline()))
        .withCommand(Wording.command("run", id()))
        .withCutoff(
            standing.deadlines().stream()
                .filter(deadline -> deadline.ahead(now))
                .map(Deadline::at)
                .min(Instant::compareTo)
                .orElse(null));
  }

  private boolean moving() {
    return run.record().state() == State.RUNNING && standing.halted().isEmpty();
  }

  private RunId id() {
    return run.record().run().id();
  }
}
