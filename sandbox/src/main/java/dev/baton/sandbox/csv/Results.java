package dev.baton.sandbox.csv;

import com.google.api.services.bigquery.model.Table;
import com.google.api.services.bigquery.model.TableFieldSchema;
import dev.baton.sandbox.bigquery.BigQueryStandIn;
import dev.baton.sandbox.http.ServiceStandIn;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Keeps each published table, and the calls that the recording service got, as CSV files. */
public final class Results implements AutoCloseable {
  public static final String TABLES = "tables";
  public static final String CALLS = "calls.csv";

  private static final String PUBLISHED = BigQueryStandIn.SETTINGS.publishedDataset() + ".";

  private final BigQueryStandIn bigQuery;
  private final ServiceStandIn service;
  private final Path folder;
  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();

  /** The stand-in describes a table with a new object whenever its rows change. */
  private final Set<Table> written = Collections.newSetFromMap(new IdentityHashMap<>());

  private int calls = -1;

  public Results(BigQueryStandIn bigQuery, ServiceStandIn service, Path folder) {
    this.bigQuery = bigQuery;
    this.service = service;
    this.folder = folder;
  }

  /** Writes changes as they come: sooner than a run takes to end after its last job. */
  @SuppressWarnings("FutureReturnValueIgnored") // It reports its own failures.
  public Results follow() {
    timer.scheduleWithFixedDelay(this::write, 0, 25, TimeUnit.MILLISECONDS);
    return this;
  }

  /** Writes what has changed since the last time. */
  public synchronized void write() {
    try {
      for (var table : bigQuery.tables().entrySet()) {
        if (table.getKey().startsWith(PUBLISHED) && written.add(table.getValue())) {
          writeTable(table.getKey(), table.getValue());
        }
      }
      List<ServiceStandIn.Call> received = service.calls();
      if (received.size() != calls) {
        calls = received.size();
        CsvOutput.write(
            folder.resolve(CALLS),
            List.of("method", "url", "idempotency_key", "body"),
            received.stream().map(Results::row).toList());
      }
    } catch (IOException | RuntimeException e) {
      System.err.println("A result could not be written in " + folder + ": " + e);
    }
  }

  private void writeTable(String name, Table table) throws IOException {
    CsvOutput.write(
        folder.resolve(TABLES).resolve(name.substring(PUBLISHED.length()) + ".csv"),
        table.getSchema().getFields().stream().map(TableFieldSchema::getName).toList(),
        bigQuery.rows(name).stream().map(Map::values).toList());
  }

  private static List<@Nullable Object> row(ServiceStandIn.Call call) {
    return Arrays.asList(call.method(), call.uri(), call.header("Idempotency-Key"), call.body());
  }

  @Override
  public void close() {
    timer.shutdown();
    write();
  }
}
