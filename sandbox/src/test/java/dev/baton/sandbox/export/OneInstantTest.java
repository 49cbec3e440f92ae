package dev.baton.sandbox.export;

import static dev.baton.sandbox.ResultAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.spanner.v1.RequestOptions.Priority;
import dev.baton.activities.bigquery.Names;
import dev.baton.sandbox.bigquery.ReceivedJob;
import dev.baton.sandbox.spanner.Read;
import io.grpc.Status;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** G3: everything is read at as_of, or not at all. */
class OneInstantTest extends ExportCase {
  @Test
  void rowsColumnsAndTablesAreThoseOfAsOf() {
    shop.createTable(BEFORE, "orders", "id INT64", "state STRING(MAX)", "old BOOL")
        .upsert(BEFORE, 1, "open", true)
        .upsert(BEFORE, 2, "open", true)
        .upsert(AS_OF, 3, "just in time", true)
        .upsert(AFTER, 1, "paid", true)
        .upsert(AFTER, 4, "too late", true)
        .delete(AFTER, 2)
        .dropColumn(AFTER, "old")
        .addColumn(AFTER, "fresh BOOL");
    numbers("dropped_since", 2).drop(AFTER);
    numbers("dropped_before", 2).drop(AS_OF);
    shop.createTable(AFTER, "created_since", "id INT64");

    var result = run();

    assertThat(result).succeeded();
    assertThat(result.output("copy").tables())
        .containsOnlyKeys("shop.orders", "shop.dropped_since");
    assertThat(result.output("copy").summary()).isEqualTo("2 tables, 5 rows");
    assertThat(rows(result, "orders"))
        .containsExactly(
            Map.of("id", 1L, "state", "open", "old", true),
            Map.of("id", 2L, "state", "open", "old", true),
            Map.of("id", 3L, "state", "just in time", "old", true));
    assertThat(shop.reads()).extracting(Read::at).containsOnly(AS_OF);
    assertThat(shop.reads()).extracting(Read::priority).containsOnly(Priority.PRIORITY_LOW);
    assertThat(shop.reads()).noneMatch(Read::dataBoost);
  }

  @Test
  void eachDatabaseIsReadAtTheSameInstantInItsOwnWay() {
    numbers("orders", 1);
    var people = sandbox.standIns().spanner().database("people_db");
    people.createTable(BEFORE, "members", "id INT64");
    pipeline(
        "copy: { export: { database: shop } }",
        "later: { export: { database: people_db, priority: high, dataBoost: true },",
        "  needs: [copy], notBefore: \"01:50\" }");

    assertThat(run()).succeeded();

    assertThat(people.reads("members"))
        .isNotEmpty()
        .allMatch(read -> read.at().equals(AS_OF) && read.dataBoost())
        .allMatch(read -> read.priority() == Priority.PRIORITY_HIGH);
  }

  @Test
  void redoGivesIdenticalRowsInNewTables() {
    var orders = numbers("orders", 50);
    var first = run();
    orders.upsert(AFTER, 7, "changed");

    var second = redo();

    assertThat(second.output("copy").tables()).isNotEqualTo(first.output("copy").tables());
    assertThat(rows(second, "orders")).hasSize(50).isEqualTo(rows(first, "orders"));
  }

  @Test
  void startPastRetentionIsRefusedBeforeAnyWork() {
    numbers("orders", 1);
    shop.retention(Duration.ofMinutes(10));

    assertThat(run()).refused("earliest usable time is 2027-01-04T01:2", "as of 2027-01-04T01:00");
    assertThat(shop.reads()).isEmpty();
  }

  @Test
  void redoPastRetentionUsesTheKeptExportOnlyIfItIsTheSameAndWhole() {
    numbers("orders", 5);
    numbers("carts", 1);
    define("publish: false");
    var first = run();
    int reads = shop.reads().size();
    sandbox.pass(Duration.ofHours(2));

    define("priority: medium");
    var second = redo();
    assertThat(second.output("copy").tables()).isEqualTo(first.output("copy").tables());
    assertThat(second.output("copy").summary()).contains("6 rows", "kept export");
    assertThat(bigQuery.rows("baton.nightly__shop__orders")).hasSize(5);

    define("exclude: [orders.note]");
    assertThat(redo()).refused("earliest usable time");

    define("");
    bigQuery.client().delete(Names.table(first.output("copy").tables().get("shop.carts")));
    assertThat(redo()).refused("earliest usable time");
    assertThat(shop.reads()).hasSize(reads);
  }

  @Test
  void readThatAgesOutHaltsAndNeverTakesALaterTime() {
    numbers("orders", 20);
    shop.beforeRead(read -> shop.retention(Duration.ofMinutes(1)));

    assertThat(run()).halted("copy").says("earliest usable time");
    assertThat(shop.reads()).extracting(Read::at).containsOnly(AS_OF);
    assertThat(bigQuery.jobs()).isEmpty();
  }

  @Test
  void haltSaysUntilWhenSpannerCanServeTheRun() {
    numbers("orders", 1);
    shop.retention(Duration.ofDays(2)).failReads();

    assertThat(run()).halted("copy").says("orders", "may not read", "until 2027-01-06T01:00:00Z");
  }

  @Test
  void exportThatHadReadEverythingGoesOnPastRetention() {
    numbers("orders", 20);
    var fault = bigQuery.faults().failJobs(ReceivedJob::isLoad, "accessDenied");
    assertThat(run()).halted("copy").says("Every table has been read");
    fault.close();
    sandbox.pass(Duration.ofHours(2));

    assertThat(ids(run(), "orders")).isEqualTo(upTo(20));
  }

  @Test
  void startIsNotRefusedBecauseRetentionCannotBeAskedFor() {
    numbers("orders", 1);
    shop.failGetDatabase(Status.UNAVAILABLE);

    assertThat(run()).succeeded();
  }
}
