package dev.baton.sandbox.bigquery;

import com.google.api.gax.retrying.RetrySettings;
import com.google.api.services.bigquery.model.Table;
import com.google.cloud.NoCredentials;
import com.google.cloud.bigquery.BigQuery;
import com.google.cloud.bigquery.BigQueryOptions;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.sun.net.httpserver.HttpServer;
import dev.baton.activities.bigquery.WarehouseSettings;
import dev.baton.sandbox.Loopback;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** BigQuery on 127.0.0.1, with its tables in memory. */
public final class BigQueryStandIn implements AutoCloseable {
  public static final String PROJECT = "sandbox";
  public static final String LOCATION = "asia-northeast1";

  /** Names the two datasets that exist. */
  public static final WarehouseSettings SETTINGS = WarehouseSettings.of(PROJECT, LOCATION);

  private final ExecutorService threads =
      Executors.newCachedThreadPool(
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("bigquery-stand-in-%d").build());
  private final Faults faults = new Faults();
  private final Duck duck;
  private final Tables tables;
  private final Queries queries;
  private final JobBook jobs;
  private final HttpServer server;

  /** Loads read {@code gs://bucket/name} from {@code storageFolder/bucket/name}. */
  public BigQueryStandIn(Path storageFolder) {
    var datasets = Set.of(SETTINGS.runDataset(), SETTINGS.publishedDataset(), Tables.RESULTS);
    duck = new Duck(datasets);
    tables = new Tables(duck, datasets);
    queries = new Queries(duck, tables);
    var loads = new Loads(storageFolder, duck, tables);
    // The client compares a job's age with the system's time, whatever the sandbox's clock says.
    jobs = new JobBook(queries, loads, faults, threads, Clock.systemUTC());
    try {
      server = Loopback.httpServer();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext("/", new Api(jobs, tables));
    server.setExecutor(threads);
    server.start();
  }

  public int port() {
    return server.getAddress().getPort();
  }

  public BigQuery client() {
    return client(port());
  }

  /** Google's own client, with everything off that would look beyond this machine. */
  public static BigQuery client(int port) {
    RetrySettings quick =
        BigQueryOptions.getDefaultRetrySettings().toBuilder()
            .setInitialRetryDelayDuration(Duration.ofMillis(5))
            .build();
    return BigQueryOptions.newBuilder()
        .setHost("http://127.0.0.1:" + port)
        .setProjectId(PROJECT)
        .setCredentials(NoCredentials.getInstance())
        .setRetrySettings(quick)
        .build()
        .getService();
  }

  public Faults faults() {
    return faults;
  }

  /** The jobs it has taken, in order. */
  public List<ReceivedJob> jobs() {
    return jobs.received();
  }

  /** Its tables and views, by {@code dataset.table}. */
  public SortedMap<String, Table> tables() {
    return tables.all();
  }

  /**
   * The rows of {@code [project.]dataset.table}, sorted, each by column name. Values are Long,
   * Double, BigDecimal, Boolean, String (also for JSON), byte[], LocalDate, LocalTime,
   * LocalDateTime, Instant, List or Map.
   */
  public List<Map<String, @Nullable Object>> rows(String table) {
    return duck.rows("SELECT * FROM " + Duck.path(table) + " ORDER BY ALL");
  }

  /**
   * The rows of a GoogleSQL query, in the form of {@link #rows}. It is no job and has no faults.
   */
  public List<Map<String, @Nullable Object>> query(String sql) {
    return queries.rows(sql);
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
    duck.close();
  }
}
