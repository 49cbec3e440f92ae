package dev.baton.definitions.slot;

import java.time.Duration;

/**
 * What becomes of the slots that pass during an outage.
 *
 * @param window how late a slot may still be started
 * @param latestOnly whether the pipeline polls, so that one run makes up for all before it
 */
public record CatchUp(Duration window, boolean latestOnly) {
  public static final CatchUp LATEST = new CatchUp(Duration.ofHours(24), true);

  /** Any less, and an ordinary restart would cost a run. */
  public static final Duration SHORTEST = Duration.ofMinutes(1);
}
