package dev.baton.sandbox.housekeeping;

import static dev.baton.sandbox.ResultAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.ledger.retention.OldRows;
import dev.baton.ledger.retention.OldTables;
import dev.baton.ledger.retention.Shelf;
import java.sql.Connection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import javax.sql.DataSource;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A run that is being opened again at the very moment when housekeeping comes to it. */
class ReopeningTest extends HousekeepingCase {
  private final List<String> removed = new ArrayList<>();

  @BeforeEach
  void finishARun() {
    sandbox.file("day.sql", "SELECT @business_date AS day");
    pipeline("base: { sql: { file: day.sql, publish: none } }", SAVER);
    assertThat(sandbox.run("p", MONDAY)).succeeded();
  }

  @Test
  void losesNoTable() throws Exception {
    OldTables old = sandbox.ledger().oldTables(farAhead());

    whileItOpens(() -> old.condemn(id(MONDAY)));
    assertThat(sandbox.ledger().runTables().purged(id(MONDAY))).isEmpty();

    old.condemn(id(MONDAY));
    whileItOpens(() -> old.deleteSome(id(MONDAY), removed::addAll));
    assertThat(removed).isEmpty();

    assertThat(old.deleteSome(id(MONDAY), removed::addAll)).isOne();
  }

  @Test
  void losesNoRowAndNoStagedFile() throws Exception {
    OldRows rows = sandbox.ledger().oldRows(Shelf.ATTEMPTS, farAhead());
    OldRows.Day day = rows.days().get(0);
    var batch = rows.next(day);
    var exports = sandbox.ledger().oldExports(farAhead());
    Runnable purge = () -> exports.delete("p/2027-01-04T0100", List.of("piece"), removed::addAll);

    whileItOpens(() -> rows.delete(day, batch));
    whileItOpens(purge);
    assertThat(removed).isEmpty();

    purge.run();
    assertThat(removed).containsExactly("piece");
    assertThat(rows.delete(day, batch)).isEqualTo(2);
  }

  /** The step begins while the opening is not yet committed. Afterwards the run ends again. */
  private void whileItOpens(Runnable step) throws Exception {
    String waiting =
        "SELECT count(*) FROM pg_stat_activity"
            + " WHERE datname = current_database() AND wait_event_type = 'Lock'";
    try (Connection opening = sandbox.worker().getBean(DataSource.class).getConnection()) {
      opening.setAutoCommit(false);
      opening.createStatement().execute("UPDATE runs SET state = 'RUNNING'");
      var stepping = CompletableFuture.runAsync(step);
      Awaitility.await()
          .atMost(Duration.ofMinutes(1))
          .until(() -> stepping.isDone() || ledger().sql(waiting).query(Long.class).single() > 0);
      opening.commit();
      stepping.get();
    }
    ledger().sql("UPDATE runs SET state = 'SUCCEEDED'").update();
  }
}
