package dev.baton.activities.watch;

import dev.baton.workflows.Refusal;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The settings under {@code baton.watch}.
 *
 * @param every the time between two passes
 * @param startGrace how long after its slot a run may start, if its pipeline has no {@code startBy}
 * @param stallGrace how long an open run may stand still when something should move
 * @param unfinishedGrace how long a cancelled or partial run may be left so
 * @param deadManUrl called after each pass that worked
 */
public record WatchSettings(
    Duration every,
    Duration startGrace,
    Duration stallGrace,
    Duration unfinishedGrace,
    @Nullable String deadManUrl) {

  public WatchSettings {
    requirePositive("every", every);
    requirePositive("start-grace", startGrace);
    requirePositive("stall-grace", stallGrace);
    requirePositive("unfinished-grace", unfinishedGrace);
  }

  private static void requirePositive(String name, Duration value) {
    if (value.isZero() || value.isNegative()) {
      throw new Refusal("Set baton.watch." + name + " to more than zero, such as 30s or 10m.");
    }
  }

  /** Leaves out the URL, which is a secret. */
  @Override
  public String toString() {
    return "WatchSettings";
  }
}
