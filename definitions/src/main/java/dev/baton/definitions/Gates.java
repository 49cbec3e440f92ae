package dev.baton.definitions;

import java.time.LocalTime;
import java.util.List;

/**
 * What may keep a job from running when its turn comes: its own keys, and those of the conductors
 * above it.
 *
 * @param flags the outermost first
 * @param haltAt the cutoffs that have {@code onCutoff: halt}
 */
public record Gates(List<When> flags, List<LocalTime> haltAt) {
  public static final Gates NONE = new Gates(List.of(), List.of());

  public Gates {
    flags = List.copyOf(flags);
    haltAt = List.copyOf(haltAt);
  }

  /** A node's {@code when}. */
  public record When(String node, String flag) {}
}
