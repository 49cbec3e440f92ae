package dev.baton.sandbox;

import java.nio.file.Path;
import java.time.Clock;
import java.util.HashMap;
import java.util.Map;

/** The stand-ins for the systems that jobs talk to. */
public final class StandIns implements AutoCloseable {
  public StandIns(Path folder, Clock clock) {}

  /** The settings that point a worker at them, also one in another process. */
  public Map<String, String> settings() {
    Map<String, String> settings = new HashMap<>();
    return settings;
  }

  @Override
  public void close() {}
}
