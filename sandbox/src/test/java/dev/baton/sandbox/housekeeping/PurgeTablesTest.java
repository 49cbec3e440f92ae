package dev.baton.sandbox.housekeeping;

import static dev.baton.sandbox.ResultAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.cloud.bigquery.Field;
import com.google.cloud.bigquery.Schema;
import com.google.cloud.bigquery.StandardSQLTypeName;
import com.google.cloud.bigquery.StandardTableDefinition;
import com.google.cloud.bigquery.TableId;
import com.google.cloud.bigquery.TableInfo;
import dev.baton.ledger.Signature;
import dev.baton.sandbox.Result;
import dev.baton.sandbox.Shell;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PurgeTablesTest extends HousekeepingCase {
  private static final String BASE = "base: { sql: { file: day.sql, publish: none } }";
  private static final String MID = "mid: { sql: { file: mid.sql, publish: none } }";
  private static final String TOP = "top: { sql: { file: top.sql } }";
  private static final Signature SIGNED = new Signature("on-call", "No longer wanted.");

  @BeforeEach
  void writeTheQueries() {
    sandbox
        .file("day.sql", "SELECT @business_date AS day")
        .file("mid.sql", "SELECT * FROM {{ base }}")
        .file("top.sql", "SELECT * FROM {{ mid }}");
  }

  @Test
  void oldTablesGoWithSupersededAndFailedOnesButNotWhatAViewShowsOrOthersMade() {
    pipeline("top: { sql: { file: day.sql, checks: { minRows: 2 } } }");
    assertThat(sandbox.run("p", SUNDAY)).halted("top");
    sandbox.file("mended.sql", "SELECT @business_date AS day, 1 AS n");
    pipeline(
        "top: { sql: { file: mended.sql } }",
        "dated: { sql: { file: day.sql, publish: partition } }");
    assertThat(sandbox.run("p", SUNDAY)).succeeded();
    assertThat(sandbox.run("p", MONDAY)).succeeded();
    assertThat(sandbox.redo("p", MONDAY, "top")).succeeded();
    var columns = StandardTableDefinition.of(Schema.of(Field.of("n", StandardSQLTypeName.INT64)));
    var lookalike = TableId.of("baton_runs", "p__20270103T0100__mine__g1_0123456789ab");
    bigQuery.client().create(TableInfo.of(lookalike, columns));

    assertThat(keepHouseAfter(34).output("run_tables").summary()).isEqualTo("0 tables deleted");
    assertThat(keepHouseAfter(1).output("run_tables").summary()).isEqualTo("5 tables deleted");

    assertThat(runTables()).containsExactly("03 mine g1", "04 top g2");
    assertThat(bigQuery.rows("baton.p__top"))
        .containsExactly(Map.of("day", LocalDate.parse(MONDAY), "n", 1L));
    assertThat(bigQuery.rows("baton.p__dated")).hasSize(2);

    assertThat(sandbox.run("p", "2027-02-08")).succeeded();
    keepHouseAfter(0);
    assertThat(runTables()).contains("03 mine g1").doesNotContain("04 top g2").hasSize(3);
  }

  @Test
  void anUnfinishedRunKeepsItsTablesUntilItIsAbandoned() {
    pipeline(BASE, SAVER);
    assertThat(sandbox.only("p", SATURDAY, "base")).succeeded();
    saverHalts = true;
    assertThat(sandbox.run("p", SUNDAY)).halted("saver");
    assertThat(sandbox.run("p", MONDAY)).halted("saver");
    ledger().sql("UPDATE runs SET state = 'CANCELLED' WHERE id LIKE 'p/%-04T%'").update();

    keepHouseAfter(400);
    assertThat(runTables()).containsExactly("02 base g1", "03 base g1", "04 base g1");

    abandon(SUNDAY);
    keepHouseAfter(35);
    assertThat(runTables()).containsExactly("02 base g1", "04 base g1");
  }

  @Test
  void theSourceOfAPublishThatIsStillUnderWayIsKept() {
    pipeline("top: { sql: { file: day.sql }, retry: { attempts: 1 } }");
    assertThat(sandbox.run("p", SATURDAY)).succeeded();
    try (var down = bigQuery.faults().failRequests(job -> !job.builds("top"), "backendError")) {
      assertThat(sandbox.run("p", SUNDAY)).halted("top");
    }
    abandon(SUNDAY);

    keepHouseAfter(35);

    assertThat(runTables()).containsExactly("02 top g1", "03 top g1");
  }

  @Test
  void afterAPurgeAPlainStartDoesNothingAndARedoIsToldWhatToBuildAgain() {
    pipeline(BASE, MID, TOP);
    assertThat(sandbox.run("p", MONDAY)).succeeded();
    keepHouseAfter(90);
    int jobs = bigQuery.jobs().size();

    assertThat(sandbox.run("p", MONDAY)).succeeded();
    Result refused = sandbox.redo("p", MONDAY, "top");

    assertThat(refused).refused("purged tables that it needs: base, mid.").done("top");
    assertThat(bigQuery.jobs()).hasSize(jobs);
    assertThat(sandbox.ledger().attempts().of(id(MONDAY))).isEmpty();
    String advice = refused.message().replaceFirst("(?s).*: baton ", "");
    assertThat(advice).isEqualTo("run p --at 2027-01-04T01:00 --redo base mid top");
    assertThat(new Shell(sandbox).type(advice.split(" ")).exit()).isZero();
    assertThat(runTables()).contains("04 base g2", "04 mid g2", "04 top g2");
  }

  @Test
  void aJobThatAFlagTurnsOnAfterThePurgeSaysWhatToRedo() {
    pipeline(BASE, "mid: { sql: { file: mid.sql }, when: beta }");
    Shell shell = new Shell(sandbox);
    shell.type("flag", "set", "beta", "off");
    assertThat(sandbox.run("p", MONDAY)).succeeded();
    keepHouseAfter(35);
    assertThat(sandbox.run("p", MONDAY)).succeeded();

    shell.type("flag", "set", "beta", "on");

    assertThat(sandbox.run("p", MONDAY)).halted("mid").says("has purged. Redo base");
  }

  @Test
  void anExportPastRetentionIsNotReusedOnceItsTablesAreCondemned() {
    var longAgo = sandbox.clock().instant().minus(Duration.ofMinutes(45));
    var shop = sandbox.standIns().spanner().database("shop");
    shop.createTable(longAgo, "orders", "id INT64").upsert(longAgo, 1);
    pipeline("copy: { export: { database: shop, publish: false } }");
    assertThat(sandbox.run("p", MONDAY)).succeeded();
    sandbox.pass(Duration.ofDays(1));
    assertThat(sandbox.redo("p", MONDAY, "copy")).succeeded();

    // As after a crash before BigQuery was asked to delete.
    sandbox.ledger().oldTables(farAhead()).condemn(id(MONDAY));

    assertThat(runTables()).isEqualTo(List.of("04 copy__orders g1"));
    assertThat(sandbox.redo("p", MONDAY, "copy")).refused("Spanner can no longer serve shop");
    keepHouseAfter(35);
    assertThat(runTables()).isEmpty();
  }

  private void abandon(String day) {
    var run = sandbox.ledger().runs().find(id(day)).orElseThrow().run();
    sandbox.ledger().steering().abandon(run, SIGNED);
  }
}
