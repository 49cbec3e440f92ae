package dev.baton.sandbox;

import com.google.common.base.Preconditions;
import dev.baton.sandbox.bank.Bank;
import dev.baton.sandbox.bigquery.BigQueryStandIn;
import dev.baton.sandbox.spanner.SpannerStandIn;
import dev.baton.sandbox.storage.StorageStandIn;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The stand-ins for the systems that jobs talk to. */
public final class StandIns implements AutoCloseable {
  private final BigQueryStandIn bigQuery;
  private final SpannerStandIn spanner;
  private final StorageStandIn storage;
  private final Map<String, Bank> banks = new ConcurrentHashMap<>();
  private final Path folder;
  private final Clock clock;

  public StandIns(Path folder, Clock clock) {
    this.folder = folder;
    this.clock = clock;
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

  /** Opens a bank for a new partner. The worker is told of those that exist when it starts. */
  public Bank bank(String partner, String format) {
    return open(partner, format);
  }

  /** Opens a server for a new partner that only exchanges reports. */
  public Bank reportPartner(String partner) {
    return open(partner, null);
  }

  /** The bank that was opened for the partner. */
  public Bank bank(String partner) {
    return Objects.requireNonNull(banks.get(partner), "No bank was opened for " + partner + ".");
  }

  private Bank open(String partner, @Nullable String format) {
    return banks.compute(
        partner,
        (name, open) -> {
          Preconditions.checkState(open == null, "%s already has a bank.", name);
          return new Bank(folder.resolve("bank").resolve(name), format, clock);
        });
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
    banks.forEach(
        (name, bank) ->
            bank.settings()
                .forEach(
                    (key, value) -> settings.put("baton.partners." + name + "." + key, value)));
    return settings;
  }

  @Override
  public void close() {
    banks.values().forEach(Bank::close);
    bigQuery.close();
    spanner.close();
    storage.close();
  }
}
