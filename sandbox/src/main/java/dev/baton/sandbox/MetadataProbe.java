package dev.baton.sandbox;

import org.apache.commons.lang3.reflect.FieldUtils;

/**
 * The first Spanner client of a JVM asks Google's metadata server for its region, to label traces.
 * No option or variable prevents that, but it does not ask if it already has an answer.
 */
public final class MetadataProbe {
  private MetadataProbe() {}

  /** Call this before creating a Spanner client. */
  public static void disable() {
    try {
      Class<?> holder = Class.forName("com.google.cloud.spanner.BuiltInMetricsProvider");
      FieldUtils.writeDeclaredStaticField(holder, "location", "global", true);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("This Spanner client cannot be kept on loopback.", e);
    }
  }
}
