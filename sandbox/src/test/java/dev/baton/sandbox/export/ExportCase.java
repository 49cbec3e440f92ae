package dev.baton.sandbox.export;

import com.google.cloud.spanner.Dialect;
import dev.baton.sandbox.Result;
import dev.baton.sandbox.Sandbox;
import dev.baton.sandbox.SandboxExtension;
import dev.baton.sandbox.bigquery.BigQueryStandIn;
import dev.baton.sandbox.spanner.Read;
import dev.baton.sandbox.spanner.SpannerDatabase;
import dev.baton.sandbox.spanner.SpannerTable;
import io.grpc.Status;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ExtendWith;

/** A pipeline with one job, {@code copy}, which exports the database {@code shop}. */
@ExtendWith(SandboxExtension.class)
abstract class ExportCase {
  static final String DAY = "2027-01-04";
  static final Instant AS_OF = Instant.parse("2027-01-04T01:00:00Z");
  static final Instant BEFORE = AS_OF.minusSeconds(600);
  static final Instant AFTER = AS_OF.plusNanos(1_000);

  Sandbox sandbox;
  SpannerDatabase shop;
  BigQueryStandIn bigQuery;

  @BeforeEach
  void open(Sandbox opened) {
    sandbox = opened;
    shop = sandbox.standIns().spanner().database("shop");
    bigQuery = sandbox.standIns().bigQuery();
    define("");
  }

  void usePostgres() {
    shop = sandbox.standIns().spanner().createDatabase("shop", Dialect.POSTGRESQL);
  }

  void define(String keys) {
    pipeline("copy: { export: { database: shop, " + keys + " } }");
  }

  void pipeline(String... jobs) {
    sandbox.file(
        "nightly.yaml",
        "name: nightly\nzone: UTC\nschedule: \"0 1 * * *\"\njobs:\n  " + String.join("\n  ", jobs));
  }

  Result run() {
    return sandbox.run("nightly", DAY);
  }

  Result redo() {
    return sandbox.redo("nightly", DAY, "copy");
  }

  /** A table of the ids from 0, each with a note. */
  SpannerTable numbers(String name, int rows) {
    var table = shop.createTable(BEFORE, name, "id INT64", "note STRING(MAX)");
    for (int id = 0; id < rows; id++) {
      table.upsert(BEFORE, id, "note " + id);
    }
    return table;
  }

  void denyReads(Predicate<Read> which) {
    shop.beforeRead(
        read -> {
          if (which.test(read)) {
            throw Status.PERMISSION_DENIED.withDescription("Not today.").asRuntimeException();
          }
        });
  }

  List<Map<String, Object>> rows(Result result, String table) {
    return bigQuery.rows(path(result, table));
  }

  List<Object> ids(Result result, String table) {
    return rows(result, table).stream().map(row -> row.get("id")).toList();
  }

  List<String> columns(Result result, String table) {
    var described = bigQuery.tables().get(path(result, table).replaceFirst("^sandbox\\.", ""));
    return described.getSchema().getFields().stream().map(field -> field.getName()).toList();
  }

  List<String> views() {
    return bigQuery.tables().keySet().stream().filter(name -> name.startsWith("baton.")).toList();
  }

  static List<Long> upTo(int count) {
    return LongStream.range(0, count).boxed().toList();
  }

  private static String path(Result result, String table) {
    return result.output("copy").tables().get("shop." + table);
  }
}
