package dev.baton.sandbox;

import dev.baton.sandbox.bigquery.BigQueryStandIn;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashMap;
import java.util.Map;

/** The stand-ins for the systems that jobs talk to. */
public final class StandIns implements AutoCloseable {
  private final BigQueryStandIn bigQuery;

  public StandIns(Path folder, Clock clock) {
    bigQuery = new BigQueryStandIn(folder.resolve("storage"));
  }

  public BigQueryStandIn bigQuery() {
    return bigQuery;
  }

  /** The settings that point a worker at them, also one in another process. */
  public Map<String, String> settings() {
    Map<String, String> settings = new HashMap<>();
    settings.put("sandbox.bigquery-port", String.valueOf(bigQuery.port()));
    settings.put("baton.bigquery.project", BigQueryStandIn.PROJECT);
    settings.put("baton.bigquery.location", BigQueryStandIn.LOCATION);
    return settings;
  }

  @Override
  public void close() {
    bigQuery.close();
  }
}
