package dev.baton.sandbox.export;

import static dev.baton.sandbox.ResultAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.cloud.spanner.DatabaseId;
import com.google.cloud.spanner.Dialect;
import com.google.cloud.spanner.InstanceConfigId;
import com.google.cloud.spanner.InstanceId;
import com.google.cloud.spanner.InstanceInfo;
import com.google.cloud.spanner.Spanner;
import com.google.cloud.spanner.Statement;
import dev.baton.sandbox.Postgres;
import dev.baton.sandbox.Sandbox;
import dev.baton.sandbox.spanner.SpannerStandIn;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/** Checks Baton's statements, and its reading of the wire, against Google's own emulator. */
@EnabledIfEnvironmentVariable(named = EmulatorTest.PORT, matches = "\\d+")
class EmulatorTest {
  static final String PORT = "BATON_SPANNER_EMULATOR_PORT";

  private static final Map<String, Object> SHARED =
      Map.of(
          "id",
          1L,
          "order",
          "first",
          "twice",
          2L,
          "f",
          Double.NEGATIVE_INFINITY,
          "g",
          0.10000000149011612,
          "y",
          new byte[] {'a'},
          "d",
          LocalDate.of(1, 1, 1),
          "t",
          Instant.parse("1969-12-31T23:59:59.123456Z"),
          "a",
          List.of(true, false));

  @AutoClose
  private final Spanner spanner = SpannerStandIn.client(Integer.parseInt(System.getenv(PORT)));

  @TempDir private Path folder;

  @Test
  void copiesAGoogleSqlDatabase() throws Exception {
    check(
        Dialect.GOOGLE_STANDARD_SQL,
        List.of(
            """
            CREATE TABLE `order` (id INT64, `order` STRING(MAX), twice INT64 AS (id * 2),
              f FLOAT64, g FLOAT32, y BYTES(9), d DATE, t TIMESTAMP, a ARRAY<BOOL>, n NUMERIC,
              j JSON, unseen INT64 DEFAULT (7) HIDDEN,
              words TOKENLIST AS (TOKENIZE_FULLTEXT(`order`)) HIDDEN) PRIMARY KEY (id)""",
            "CREATE SCHEMA audit",
            "CREATE TABLE audit.events (id INT64) PRIMARY KEY (id)",
            "CREATE VIEW a_view SQL SECURITY INVOKER AS SELECT 1 AS one"),
        """
        INSERT INTO `order` (id, `order`, f, g, y, d, t, a, n, j)
        VALUES (1, 'first', CAST('-inf' AS FLOAT64), CAST(0.1 AS FLOAT32), b'a', '0001-01-01',
          '1969-12-31T23:59:59.123456789Z', [TRUE, FALSE], NUMERIC '-1.5e20', JSON '{"a":null}')""",
        "DELETE FROM `order` WHERE TRUE",
        Map.of(
            "n",
            new BigDecimal("-150000000000000000000.000000000"),
            "j",
            "{\"a\":null}",
            "unseen",
            7L));
  }

  @Test
  void copiesAPostgresDatabase() throws Exception {
    check(
        Dialect.POSTGRESQL,
        List.of(
            """
            CREATE TABLE "order" (id bigint PRIMARY KEY, "order" text,
              twice bigint GENERATED ALWAYS AS (id * 2) STORED, f float8, g float4, y bytea, d date,
              t timestamptz, a boolean[], "Wide" numeric, j jsonb)""",
            "CREATE SCHEMA audit",
            "CREATE TABLE audit.events (id bigint PRIMARY KEY)",
            "CREATE VIEW a_view SQL SECURITY INVOKER AS SELECT 1 AS one"),
        """
        INSERT INTO "order" (id, "order", f, g, y, d, t, a, "Wide", j)
        VALUES (1, 'first', '-Infinity', '0.1', 'a', '0001-01-01', '1969-12-31T23:59:59.123456Z',
          ARRAY[TRUE, FALSE], 'NaN', '{"a": 123456789012345678901234567890.5}')""",
        "DELETE FROM \"order\"",
        Map.of("Wide", "NaN", "j", "{\"a\": 123456789012345678901234567890.5}"));
  }

  private void check(
      Dialect dialect, List<String> ddl, String insert, String delete, Map<String, Object> own)
      throws Exception {
    var id = DatabaseId.of("sandbox", "i" + System.nanoTime(), "shop");
    create(id, dialect, ddl);
    var client = spanner.getDatabaseClient(id);
    client.readWriteTransaction().run(t -> t.executeUpdate(Statement.of(insert)));
    // The emulator keeps real time, and the sandbox's clock counts milliseconds.
    Instant now = Instant.now().plusMillis(1);
    try (var sandbox = new Sandbox(folder, now, Postgres.shared())) {
      sandbox.set("sandbox.spanner-port", System.getenv(PORT));
      sandbox.set("baton.spanner.databases.shop", id.getName());
      sandbox.file("copy.yaml", "name: once\njobs: { copy: { export: { database: shop } } }");
      var first = sandbox.run("once", "now");
      assertThat(first).succeeded();
      client.readWriteTransaction().run(t -> t.executeUpdate(Statement.of(delete)));

      var tables = sandbox.redo("once", first.run().slot(), "copy").output("copy").tables();

      assertThat(tables).containsOnlyKeys("shop.order", "shop.audit.events");
      var bigQuery = sandbox.standIns().bigQuery();
      var expected = new HashMap<>(SHARED);
      expected.putAll(own);
      assertThat(bigQuery.rows(tables.get("shop.order")))
          .singleElement()
          .satisfies(row -> assertThat(row).hasSameSizeAs(expected).containsAllEntriesOf(expected));
      assertThat(bigQuery.rows(tables.get("shop.audit.events"))).isEmpty();
    } finally {
      spanner.getInstanceAdminClient().deleteInstance(id.getInstanceId().getInstance());
    }
  }

  private void create(DatabaseId id, Dialect dialect, List<String> ddl) throws Exception {
    InstanceId instance = id.getInstanceId();
    var config = InstanceConfigId.of("sandbox", "emulator-config");
    spanner
        .getInstanceAdminClient()
        .createInstance(
            InstanceInfo.newBuilder(instance).setInstanceConfigId(config).setNodeCount(1).build())
        .get();
    var admin = spanner.getDatabaseAdminClient();
    admin.createDatabase(admin.newDatabaseBuilder(id).setDialect(dialect).build(), List.of()).get();
    admin.updateDatabaseDdl(instance.getInstance(), id.getDatabase(), ddl, null).get();
  }
}
