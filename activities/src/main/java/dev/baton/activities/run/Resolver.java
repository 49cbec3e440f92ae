package dev.baton.activities.run;

import dev.baton.definitions.Pipeline;
import dev.baton.definitions.calendar.BusinessCalendar;
import dev.baton.definitions.slot.ClockChanges;
import dev.baton.definitions.slot.Run;
import dev.baton.definitions.slot.Slots;
import dev.baton.ledger.Ledger;
import dev.baton.ledger.RunRecord;
import dev.baton.workflows.Durations;
import dev.baton.workflows.Refusal;
import dev.baton.workflows.run.Firing;
import dev.baton.workflows.run.Resolution;
import dev.baton.workflows.run.Start;
import dev.baton.workflows.start.Request;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the run that a start means, and whether there is a reason to leave it alone. */
record Resolver(Pipeline pipeline, Ledger ledger, Instant now) {

  Resolution resolve(String id, Request request, @Nullable Firing firing) {
    Firing meant = request.at() == null ? firing : null;
    Run run = choose(request, meant);
    Optional<RunRecord> record = ledger.runs().find(run.id());
    Start start =
        new Start(
            id,
            run.id(),
            run.asOf(),
            run.zone(),
            run.extra(),
            firing != null,
            request.redo(),
            request.only());
    if (meant != null && slotOf(meant).isPresent()) {
      if (record.isPresent() && (repeats(meant) || stale(meant))) {
        return new Resolution(start, run.id() + " has had its start. This firing does nothing.");
      }
      refuseIfStale(run, meant);
    }
    if (request.redo().contains(pipeline.name())) {
      return new Resolution(start, null);
    }
    boolean opened = record.map(RunRecord::request).isPresent();
    boolean plain = request.redo().isEmpty() && request.only().isEmpty();
    Optional<String> excuse =
        (opened ? Optional.<String>empty() : skipIfClosed(run))
            .or(
                () ->
                    pipeline.polls() && plain
                        ? ledger.excuses().supersedeIfOvertaken(run)
                        : Optional.empty());
    return new Resolution(start, excuse.orElse(null));
  }

  private Run choose(Request request, @Nullable Firing firing) {
    Instant nominal =
        firing == null ? null : slotOf(firing).map(this::caughtUp).orElse(firing.nominal());
    String name = pipeline.name();
    return Slots.choose(
        name, pipeline.timetable(), request.at(), nominal, now, ledger.runs().of(name));
  }

  /** A poll that waited takes the latest slot in place of its own. */
  private Instant caughtUp(Instant slot) {
    return pipeline.polls() && slot.isBefore(now) ? pipeline.timetable().latest(now) : slot;
  }

  /** The second pass of a repeated hour, or a poll for which another has caught up. */
  private boolean repeats(Firing firing) {
    return !slotOf(firing).map(this::caughtUp).orElseThrow().equals(firing.nominal());
  }

  /** Temporal bounds only its own outages. Its starts wait for a worker without end. */
  private boolean stale(Firing firing) {
    return !pipeline.polls() && firing.sentAt().plus(pipeline.catchUp().window()).isBefore(now);
  }

  private void refuseIfStale(Run run, Firing firing) {
    if (stale(firing) && pipeline.calendar().isOpen(run.businessDate())) {
      throw new Refusal(
          "%s waited %s for a worker, longer than its catchUp of %s. To run it: baton run %s --at %s"
              .formatted(
                  run.id(),
                  Durations.text(Duration.between(firing.sentAt(), now)),
                  Durations.text(pipeline.catchUp().window()),
                  pipeline.name(),
                  run.id().slot()));
    }
  }

  private Optional<String> skipIfClosed(Run run) {
    BusinessCalendar calendar = pipeline.calendar();
    LocalDate date = run.businessDate();
    return calendar
        .whyClosed(date)
        .map(why -> "The calendar %s is closed on %s (%s).".formatted(calendar.name(), date, why))
        .flatMap(why -> ledger.excuses().skip(run, why, pipeline.root().tags()));
  }

  private Optional<Instant> slotOf(Firing firing) {
    return new ClockChanges(pipeline.timetable()).slotOf(firing.nominal());
  }
}
