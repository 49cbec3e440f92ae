package dev.baton.workflows;

import java.time.Duration;

/** Durations as pipelines write them. */
public final class Durations {
  private Durations() {}

  /** Such as {@code 1h30m}, {@code 45s} or {@code 120ms}. From a second up, it drops fractions. */
  public static String text(Duration duration) {
    if (duration.toSeconds() == 0) {
      return duration.toMillis() + "ms";
    }
    return part(duration.toHours(), "h")
        + part(duration.toMinutesPart(), "m")
        + part(duration.toSecondsPart(), "s");
  }

  private static String part(long count, String unit) {
    return count == 0 ? "" : count + unit;
  }
}
