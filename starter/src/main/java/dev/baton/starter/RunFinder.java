package dev.baton.starter;

import dev.baton.definitions.slot.Run;
import dev.baton.definitions.slot.Slots;
import dev.baton.definitions.slot.Timetable;
import dev.baton.ledger.Ledger;
import dev.baton.ledger.RunRecord;
import dev.baton.workflows.Refusal;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the run that a person means, from the ledger alone. */
public record RunFinder(Ledger ledger, Clock clock) {

  /** The run that a start with this {@code at} would take; without one, the latest recorded. */
  public Run find(String pipeline, @Nullable String at) {
    Timetable timetable = timetable(pipeline);
    if (at == null) {
      return ledger
          .runs()
          .latest(pipeline)
          .orElseThrow(() -> new Refusal(pipeline + " has not run yet."))
          .run();
    }
    if (at.strip().equalsIgnoreCase("now")) {
      throw new Refusal("\"now\" means a new run. Give the `at` that its start printed.");
    }
    return Slots.choose(pipeline, timetable, at, null, clock.instant(), ledger.runs().of(pipeline));
  }

  /** As {@link #find}, but without an {@code at} it prefers the one run that is open. */
  public Run findOpen(String pipeline, @Nullable String at) {
    List<RunRecord> open = at == null ? ledger.runs().running(pipeline) : List.of();
    if (open.size() > 1) {
      throw new Refusal(
          pipeline
              + " has several open runs. Choose one: "
              + open.stream()
                  .map(r -> "--at " + r.run().id().slot())
                  .collect(Collectors.joining(", ")));
    }
    return open.isEmpty() ? find(pipeline, at) : open.get(0).run();
  }

  /** As the workers last loaded it. */
  public Timetable timetable(String pipeline) {
    Map<String, Timetable> known = ledger.timetables().all();
    Timetable timetable = known.get(pipeline);
    if (timetable == null) {
      throw new Refusal(
          "No worker has loaded a pipeline \"%s\". The ledger knows: %s."
              .formatted(pipeline, known.isEmpty() ? "none" : String.join(", ", known.keySet())));
    }
    return timetable;
  }
}
