package dev.baton.sandbox;

import dev.baton.sandbox.bigquery.BigQueryStandIn;
import dev.baton.sandbox.spanner.SpannerStandIn;
import dev.baton.sandbox.storage.StorageStandIn;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashMap;
import java.util.Map;

/** The stand-ins for the systems that jobs talk to. */
public final class StandIns implements AutoCloseable {
  private final BigQueryStandIn bigQuery;
  private final SpannerStandIn spanner;
  private final StorageStandIn storage;

  public StandIns(Path folder, Clock clock) {
    bigQuery = new BigQueryStandIn(folder.resolve("storage"));
    spanner = new SpannerStandIn(clock);
    storage = new StorageStandIn(folder.resolve("storage"));
  }

  public BigQueryStandIn bigQuery() {
    return bigQuery;
  }

  /** The worker is told of the databases that exist when it starts. */
  public SpannerStandIn spanner() {
    return spanner;
  }

  public StorageStandIn storage() {
    return storage;
  }

  /** The settings that point a worker at them, also one in another process. */
  public Map<String, String> settings() {
    Map<String, String> settings = new HashMap<>();
    settings.put("sandbox.bigquery-port", String.valueOf(bigQuery.port()));
    settings.put("baton.bigquery.project", BigQueryStandIn.PROJECT);
    settings.put("baton.bigquery.location", BigQueryStandIn.LOCATION);
    settings.put("sandbox.spanner-port", String.valueOf(spanner.port()));
    for (String name : spanner.databaseNames()) {
      settings.put("baton.spanner.databases." + name, SpannerStandIn.path(name));
    }
    settings.put("sandbox.storage-port", String.valueOf(storage.port()));
    settings.put("baton.staging.bucket", StorageStandIn.BUCKET);
    return settings;
  }

  @Override
  public void close() {
    bigQuery.close();
    spanner.close();
    storage.close();
  }
}
