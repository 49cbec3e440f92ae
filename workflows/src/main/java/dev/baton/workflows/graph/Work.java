package dev.baton.workflows.graph;

import dev.baton.workflows.Retry;
import java.time.Duration;

/**
 * How to run a job. What it does stays in the ledger.
 *
 * @param kind the activity type
 * @param sharded whether it runs as a child workflow, on a task queue of its kind's own
 */
public record Work(String kind, boolean sharded, int generation, Duration timeout, Retry retry) {
  /** Bounds the history of a job that waits: about this many looks share its timeout. */
  private static final int LOOKS = 60;

  private static final long LEAST_PAUSE_MILLIS = 10_000;

  /** How long it rests when what it needs is not there yet. */
  public Duration betweenLooks() {
    return Duration.ofMillis(Math.max(LEAST_PAUSE_MILLIS, timeout.toMillis() / LOOKS));
  }
}
