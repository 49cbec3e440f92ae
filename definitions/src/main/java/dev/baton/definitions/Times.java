package dev.baton.definitions;

import java.time.LocalTime;
import org.jspecify.annotations.Nullable;

/** A node's times of day. Each means its first occurrence at or after the slot. */
public record Times(
    @Nullable LocalTime notBefore, @Nullable LocalTime startBy, @Nullable LocalTime cutoff) {
  public static final Times NONE = new Times(null, null, null);
}
