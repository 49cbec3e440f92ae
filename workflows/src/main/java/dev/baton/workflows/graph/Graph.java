package dev.baton.workflows.graph;

import dev.baton.workflows.graph.Step.State;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The steps of one conductor.
 *
 * @param steps each after all that it needs
 */
public record Graph(List<Step> steps, int parallelism) {

  /**
   * What the conductor does now.
   *
   * @param lookAgainAt the earliest {@code notBefore} that is all a step still waits for
   */
  public record Next(List<Step> start, @Nullable Instant lookAgainAt) {}

  public Next next(Map<String, State> states, Instant now) {
    long free = parallelism - states.values().stream().filter(State.RUNNING::equals).count();
    Set<String> met = new HashSet<>();
    List<Step> start = new ArrayList<>();
    Instant lookAgainAt = null;
    for (Step step : steps) {
      // A done step frees its dependents only once its own needs are met. Otherwise skipping the
      // middle of a chain would let the end overtake the beginning.
      if (!met.containsAll(step.needs())) {
        continue;
      }
      State state = states.get(step.name());
      Instant notBefore = step.notBefore();
      if (state == State.DONE) {
        met.add(step.name());
      } else if (state == State.WAITING && notBefore != null && notBefore.isAfter(now)) {
        lookAgainAt =
            lookAgainAt == null || notBefore.isBefore(lookAgainAt) ? notBefore : lookAgainAt;
      } else if (state == State.WAITING && start.size() < free) {
        start.add(step);
      }
    }
    return new Next(start, lookAgainAt);
  }
}
