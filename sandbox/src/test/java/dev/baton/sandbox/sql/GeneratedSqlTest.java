package dev.baton.sandbox.sql;

import static dev.baton.sandbox.ResultAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.sandbox.Sandbox;
import dev.baton.sandbox.SandboxExtension;
import dev.baton.sandbox.bigquery.ReceivedJob;
import dev.baton.sandbox.bigquery.ZetaSql;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** What runs on DuckDB in the sandbox must be GoogleSQL. */
@ExtendWith(SandboxExtension.class)
class GeneratedSqlTest {
  @Test
  void everyStatementThatBatonWritesPassesGooglesAnalyzer(Sandbox sandbox) {
    sandbox
        .file(
            "a.sql",
            """
            SELECT 1 AS `select`, 'x' AS n0, @business_date AS business_date, @as_of AS seen,
              NUMERIC '1.5' AS price, [STRUCT(1 AS id)] AS items, JSON '{}' AS extra; -- end
            """)
        .file("b.sql", "SELECT * EXCEPT (business_date) FROM {{ a }}")
        .file("none.sql", "WITH bad AS (SELECT * FROM {{ a }} WHERE price < 0) SELECT * FROM bad;");
    var nightly =
        new Nightly(sandbox)
            .jobs(
                """
                a:
                  sql:
                    file: a.sql
                    publish: partition
                    checks: { unique: [select, n0], notNull: [select, extra], noRows: [none.sql] }
                b: { sql: { file: b.sql, checks: { notNull: [n0] } } }
                c: { sql: { file: b.sql, publish: partition, checks: { unique: [n0] } } }
                """);
    nightly.faults().failRequests(ReceivedJob::isPublish, "invalid").times(1);
    assertThat(nightly.run(Nightly.MONDAY)).halted("a");
    assertThat(nightly.run(Nightly.MONDAY)).succeeded();

    assertThat(String.join("\n", ZetaSql.assertAllGoogleSql(nightly.bigQuery())))
        .contains("MERGE", "CREATE OR REPLACE VIEW", "GROUP BY", "IS DISTINCT FROM", "refused");
  }

  @Test
  void theAnalyzerRejectsWhatOnlyDuckDbRuns(Sandbox sandbox) {
    var nightly = new Nightly(sandbox).define("SELECT 1 AS a, a + 1 AS b");
    assertThat(nightly.run(Nightly.MONDAY)).succeeded();
    var zetaSql = ZetaSql.over(nightly.bigQuery());

    assertThatThrownBy(() -> ZetaSql.assertAllGoogleSql(nightly.bigQuery()))
        .hasMessageContaining("Unrecognized name: a");
    assertThat(zetaSql.fault("SELECT a FROM baton.nightly__totals")).isEmpty();
    assertThat(zetaSql.fault("SELECT a::TEXT FROM baton.nightly__totals")).isPresent();
    assertThat(zetaSql.fault("SELECT a FROM baton.nightly__totals WHERE a = '1'")).isPresent();
    assertThat(zetaSql.fault("SELECT strftime(@as_of, '%Y')")).isPresent();
  }
}
