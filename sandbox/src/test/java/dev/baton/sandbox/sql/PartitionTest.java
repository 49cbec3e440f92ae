package dev.baton.sandbox.sql;

import static dev.baton.sandbox.ResultAssert.assertThat;
import static dev.baton.sandbox.sql.Nightly.MONDAY;
import static dev.baton.sandbox.sql.Nightly.SUNDAY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.sandbox.Result;
import dev.baton.sandbox.Sandbox;
import dev.baton.sandbox.SandboxExtension;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SandboxExtension.class)
class PartitionTest {
  private Nightly nightly;

  @BeforeEach
  void open(Sandbox sandbox) {
    nightly = new Nightly(sandbox);
  }

  @Test
  void eachDateReplacesOnlyItsOwnRows() {
    assertThat(query("SELECT * FROM UNNEST([1, 2]) n").run(MONDAY)).succeeded();
    assertThat(nightly.run(SUNDAY)).succeeded();

    assertThat(query("SELECT 3 AS n").redo(SUNDAY)).succeeded();
    assertThat(nightly.published()).containsExactly("2027-01-03 3", "2027-01-04 1", "2027-01-04 2");

    assertThat(query("SELECT 3 AS n LIMIT 0").redo(MONDAY)).succeeded();
    assertThat(nightly.published()).containsExactly("2027-01-03 3");
    assertThat(nightly.bigQuery().tables().get(Nightly.STABLE).getTimePartitioning().getField())
        .isEqualTo("business_date");
  }

  @Test
  void aDateKeepsItsLatestRun(Sandbox sandbox) {
    assertThat(query("SELECT 1 AS n").run(MONDAY)).succeeded();
    sandbox.pass(Duration.ofMinutes(1));
    assertThat(query("SELECT 2 AS n").run("now")).succeeded();

    assertThat(query("SELECT 3 AS n").redo("2027-01-04T01:00")).succeeded();

    assertThat(nightly.published()).containsExactly("2027-01-04 2");
  }

  @Test
  void columnsMayComeAndGoButNotChangeTheirType() {
    assertThat(query("SELECT 1 AS a, 1.5 AS b").run(SUNDAY)).succeeded();
    assertThat(query("SELECT 'new' AS c, 2.5 AS B").run(MONDAY)).succeeded();

    assertThat(query("SELECT 3 AS b").redo(MONDAY)).halted("totals").says("b is FLOAT64", "INT64");
    assertThat(nightly.published())
        .containsExactly("2027-01-03 1 1.5 null", "2027-01-04 null 2.5 new");
  }

  @Test
  void aQuerysOwnBusinessDateMustBeTheRuns() {
    assertThat(query("SELECT 1 AS n, DATE '2027-01-03' AS business_date").run(SUNDAY)).succeeded();

    Result otherDate = nightly.run(MONDAY);
    Result otherType = query("SELECT '2027-01-04' AS business_date").run(MONDAY);

    assertThat(otherDate).halted("totals").says("differs in 1 of its rows");
    assertThat(otherType).halted("totals").says("must be a DATE");
    assertThat(nightly.published()).containsExactly("2027-01-03 1");
  }

  @Test
  void aViewDoesNotReplaceThePartitions() {
    assertThat(query("SELECT 1 AS n").run(SUNDAY)).succeeded();

    assertThat(nightly.define("SELECT 2 AS n").run(MONDAY)).halted("totals").says("is a table");
    assertThat(nightly.published()).containsExactly("2027-01-03 1");
  }

  private Nightly query(String sql) {
    return nightly.define(sql, ", publish: partition");
  }
}
