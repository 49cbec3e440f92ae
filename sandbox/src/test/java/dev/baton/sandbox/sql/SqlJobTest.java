package dev.baton.sandbox.sql;

import static dev.baton.sandbox.ResultAssert.assertThat;
import static dev.baton.sandbox.sql.Nightly.BUILD;
import static dev.baton.sandbox.sql.Nightly.MONDAY;
import static dev.baton.sandbox.sql.Nightly.SUNDAY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.sandbox.Sandbox;
import dev.baton.sandbox.SandboxExtension;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SandboxExtension.class)
class SqlJobTest {
  private Nightly nightly;

  @BeforeEach
  void open(Sandbox sandbox) {
    nightly = new Nightly(sandbox);
  }

  @Test
  void buildsFromThisRunsTablesAndValues(Sandbox sandbox) {
    sandbox
        .file("a.sql", "SELECT @as_of AS at_time, @business_date AS day; -- the end")
        .file("b.sql", "-- {{ nothing }}\nSELECT *, '{{ Day-One }}' AS text FROM {{ day-one }}");
    nightly.jobs(
        """
        Day-One: { sql: { file: a.sql, publish: none } }
        totals: { sql: { file: b.sql }, tags: { Team: "Growth & Ads", cost.Center: "7" } }
        """);

    var run = nightly.run(MONDAY);

    assertThat(run).succeeded();
    assertThat(nightly.published())
        .containsExactly("2027-01-03T16:00:00Z 2027-01-04 {{ Day-One }}");
    assertThat(nightly.bigQuery().tables().keySet())
        .filteredOn(name -> name.startsWith("baton."))
        .containsExactly(Nightly.STABLE);
    assertThat(run.output("Day-One").tables().get("day-one"))
        .matches("sandbox.baton_runs.nightly__20270104T0100__Day_One__g1_\\p{XDigit}{12}");
    assertThat(run.output("totals").summary())
        .isEqualTo("1 row, published as baton.nightly__totals");
    assertThat(run.output("totals").bytesBilled()).isEqualTo(10 << 20);
    assertThat(nightly.received(BUILD).get(0).labels())
        .isEqualTo(
            Map.of(
                "baton_pipeline", "nightly",
                "baton_job", "totals",
                "baton_business_date", MONDAY,
                "team", "growth___ads",
                "cost_center", "7"));
  }

  @Test
  void failedChecksGiveCountsAndLeaveTheStableNameAlone(Sandbox sandbox) {
    String checks =
        ", checks: { unique: [order, n], notNull: [order, n], minRows: 4, noRows: [odd.sql] }";
    sandbox.file("odd.sql", "SELECT * FROM {{ totals }} WHERE n = 1; # none");
    nightly.define("SELECT 'a' AS `order`, n FROM UNNEST([2, 3, 4, 5]) n", checks);
    assertThat(nightly.run(SUNDAY)).succeeded();

    nightly.define("SELECT 'secret' AS `order`, n FROM UNNEST([1, 1, NULL]) n", checks);
    var run = nightly.run(MONDAY);

    assertThat(run)
        .halted("totals")
        .says(
            nightly.received(BUILD).get(1).destination(),
            "minRows is 4, but it has 3 rows; unique (order, n) is repeated by 1 row;"
                + " n is NULL in 1 row; odd.sql found 2 rows.");
    assertThat(run.message()).doesNotContain("secret");
    assertThat(nightly.published()).containsExactly("a 2", "a 3", "a 4", "a 5");
  }

  @Test
  void anEmptyTablePassesUniqueAndNotNull() {
    nightly.define("SELECT 1 AS n LIMIT 0", ", checks: { unique: [n], notNull: [N] }");

    assertThat(nightly.run(MONDAY)).succeeded();
  }

  @Test
  void mendedChecksUseTheSameTableAndMendedSqlANewOne() {
    nightly.define("SELECT 1 AS n", ", checks: { notNull: [m] }");
    assertThat(nightly.run(MONDAY)).halted("totals").says("name m,", "Its columns are n.");
    nightly.define("SELECT 1 AS n", ", checks: { minRows: 2 }");
    assertThat(nightly.run(MONDAY)).halted("totals").says("minRows");
    assertThat(nightly.received(BUILD)).hasSize(1);

    nightly.define("SELECT * FROM UNNEST([7, 8]) n", ", checks: { minRows: 2 }");

    assertThat(nightly.run(MONDAY)).succeeded();
    assertThat(nightly.published()).containsExactly("7", "8");
    assertThat(nightly.rows(nightly.received(BUILD).get(0).destination())).containsExactly("1");
  }

  @Test
  void aCheckIsAskedAgainOnceWhatItReadsIsMended(Sandbox sandbox) {
    sandbox
        .file("ref.yaml", "name: ref\njobs: { banned: { sql: { file: banned.sql } } }")
        .file("banned.sql", "SELECT 1 AS n")
        .file("check.sql", "SELECT n FROM {{ totals }} JOIN baton.ref__banned USING (n)");
    nightly.define("SELECT 1 AS n", ", checks: { noRows: [check.sql] }");
    assertThat(sandbox.run("ref", "now")).succeeded();
    assertThat(nightly.run(MONDAY)).halted("totals");

    sandbox.file("banned.sql", "SELECT 2 AS n").pass(Duration.ofMinutes(1));
    assertThat(sandbox.run("ref", "now")).succeeded();

    assertThat(nightly.run(MONDAY)).succeeded();
  }

  @Test
  void anErrorInTheSqlIsShownButAnErrorInTheDataIsNot() {
    nightly.define("SELECT totl FROM UNNEST([1]) total");
    assertThat(nightly.run(MONDAY)).halted("totals").says("totals.sql", "totl");

    nightly.define("SELECT CAST(s AS INT64) AS n FROM UNNEST(['sec' || 'ret']) s");
    var run = nightly.run(MONDAY);
    assertThat(run).halted("totals").says("Bad int64 value", nightly.received(BUILD).get(1).id());
    assertThat(run.message()).doesNotContain("secret");

    nightly.define(
        "SELECT ERROR('Unrecognized name: ' || s || ' at [1:8]') IS NULL AS n FROM UNNEST(['secret']) s");
    run = nightly.run(MONDAY);
    assertThat(run).halted("totals").says("may quote data");
    assertThat(run.message()).doesNotContain("secret");
  }

  @Test
  void theWorkersCapHoldsUnlessTheJobSetsItsOwn(Sandbox sandbox) {
    sandbox.set("baton.bigquery.max-bytes-billed", "1000");
    nightly.define("SELECT 1 AS n", ", checks: { unique: [n] }");
    assertThat(nightly.run(MONDAY)).halted("totals").says("bytes billed: 1000", "maxBytesBilled");

    nightly.define("SELECT 1 AS n", ", checks: { unique: [n] }, maxBytesBilled: 20000000");

    assertThat(nightly.run(MONDAY)).succeeded();
  }
}
