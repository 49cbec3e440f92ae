package dev.baton.activities.tick;

import java.time.Duration;
import java.time.Instant;

/** A bean that every worker ticks on a thread of its own, from its start until its stop. */
public interface Periodic {
  /** The real time from the end of one tick to the start of the next. */
  Duration period();

  /** What it throws is logged, and the next tick comes as usual. */
  void tick(Instant now);

  /** For its thread and the log. */
  default String name() {
    return getClass().getSimpleName();
  }
}
