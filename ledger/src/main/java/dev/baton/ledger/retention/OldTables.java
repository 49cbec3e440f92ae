package dev.baton.ledger.retention;

import dev.baton.ledger.Db;
import dev.baton.workflows.RunId;
import java.time.Instant;
import java.util.List;

/**
 * The tables of runs that ended before a time. They are condemned for good before any is deleted,
 * so that neither a crash nor a late request takes a table from a job that was told it is there.
 */
public final class OldTables {
  private static final int BATCH = 32;

  /** Every name in the publishes that a view shows or that may yet run. */
  private static final String PUBLISHED =
      """
      SELECT (regexp_matches(statement, '`([^`]+)`', 'g'))[1] FROM publishes p
      WHERE p.run_id = ? AND (p.state = 'OPEN' OR p.state = 'PUBLISHED' AND p.part = '' AND NOT EXISTS (
        SELECT FROM publishes later
        WHERE later.target = p.target AND later.part = '' AND later.state = 'PUBLISHED' AND later.number > p.number))""";

  private static final String LEFT =
      " FROM run_tables t JOIN runs r ON r.id = t.run_id WHERE t.state <> 'DELETED' AND " + Old.RUN;

  private final Db db;
  private final Instant before;

  public OldTables(Db db, Instant before) {
    this.db = db;
    this.before = before;
  }

  /** The runs that still have tables. */
  public List<RunId> runs() {
    return db.sql("SELECT DISTINCT r.id" + LEFT + " ORDER BY r.id", before)
        .query((row, n) -> RunId.parse(row.getString("id")))
        .list();
  }

  /** Marks the run's tables as purged, but for those that are published or may be gone on with. */
  public void condemn(RunId run) {
    db.transaction(
        () -> {
          Old.hold(db, List.of(run));
          db.sql(
                  """
                  UPDATE run_tables t SET state = 'CONDEMNED' FROM runs r
                  WHERE r.id = t.run_id AND r.id = ? AND t.state = 'KEPT' AND %s AND %s AND t.path NOT IN (%s)
                  """
                      .formatted(Old.RUN, Old.GENERATION, PUBLISHED),
                  run,
                  before,
                  run)
              .update();
        });
  }

  /** Has a batch of the run's condemned tables deleted, and returns their number. */
  public int deleteSome(RunId run, Removal removal) {
    return db.transaction(
        () -> {
          Old.hold(db, List.of(run));
          List<String> paths =
              db.sql(
                      "SELECT path" + LEFT + " AND r.id = ? AND t.state = 'CONDEMNED' LIMIT ?",
                      before,
                      run,
                      BATCH)
                  .query((row, n) -> row.getString("path"))
                  .list();
          Old.remove(removal, paths);
          return db.sql(
                  "UPDATE run_tables SET state = 'DELETED' WHERE run_id = ? AND path = ANY (?)",
                  run,
                  paths)
              .update();
        });
  }
}
