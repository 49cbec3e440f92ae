package dev.baton.sandbox.conductor;

import static dev.baton.sandbox.ResultAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.cloud.spanner.Dialect;
import dev.baton.ledger.NodeRecord.State;
import java.time.Instant;
import org.junit.jupiter.api.Test;

/** What a job finds when it names the table of another. */
class TablesTest extends ConductorCase {
  private static final String READER =
      "reader: { http: { url: '${service.url}/reader?t={{ built }}' } }";

  @Test
  void aJobThatReadsTheTableOfASkippedJobHalts() {
    sandbox.file("q.sql", "SELECT 1 AS n");
    pipeline("built: { sql: { file: q.sql, checks: { minRows: 2 } } }\n" + READER);
    assertThat(sandbox.run("p", DAY)).halted("built");

    sandbox
        .ledger()
        .steering()
        .skip(sandbox.ledger().runs().find(RUN).orElseThrow().run(), "built", SIGNED);

    assertThat(sandbox.run("p", DAY)).halted("reader").says("built was skipped");
    assertThat(called()).isEmpty();
  }

  @Test
  void aJobThatReadsTheTableOfAJobThatIsOffIsLeftOutInAnyConductor() {
    sandbox.file("q.sql", "SELECT 1 AS n");
    pipeline(
        "first: { jobs: { built: { when: beta, sql: { file: q.sql } } } }\n"
            + ("second: { jobs: { other: { CALL(other) }, " + READER + " } }"));
    sandbox.ledger().flags().set("beta", false, SIGNED);

    assertThat(sandbox.run("p", DAY)).succeeded().in(State.OFF, "built", "reader").done("other");
  }

  @Test
  void thePublicSchemaMayBeWrittenOrLeftOut() {
    sandbox
        .standIns()
        .spanner()
        .createDatabase("shop", Dialect.POSTGRESQL)
        .createTable(Instant.EPOCH, "orders", "id bigint");
    sandbox.file(
        "q.sql", "SELECT * FROM {{ shop.public.orders }} a JOIN {{ shop.orders }} b USING (id)");
    pipeline("copy: { export: { database: shop } }\nbuilt: { sql: { file: q.sql } }");

    assertThat(sandbox.run("p", "now")).succeeded();
  }
}
