package dev.baton.ledger;

import dev.baton.definitions.slot.RecordedRuns;
import dev.baton.definitions.slot.Run;
import dev.baton.workflows.RunId;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Finds runs, and records how they end. */
public final class Runs {
  private final Db db;

  Runs(Db db) {
    this.db = db;
  }

  public Optional<RunRecord> find(RunId id) {
    return db.sql("SELECT * FROM runs WHERE id = ?", id).query(Runs::read).optional();
  }

  /** The run with the latest instant. A closed day's counts only if there is no other. */
  public Optional<RunRecord> latest(String pipeline) {
    return latest(pipeline, "state <> 'SKIPPED'").or(() -> latest(pipeline, "true"));
  }

  private Optional<RunRecord> latest(String pipeline, String condition) {
    return db.sql(
            "SELECT * FROM runs WHERE pipeline = ? AND "
                + condition
                + " ORDER BY business_date DESC, as_of DESC LIMIT 1",
            pipeline)
        .query(Runs::read)
        .optional();
  }

  public List<RunRecord> running(String pipeline) {
    return db.sql(
            "SELECT * FROM runs WHERE pipeline = ? AND state = 'RUNNING' ORDER BY as_of", pipeline)
        .query(Runs::read)
        .list();
  }

  public RecordedRuns of(String pipeline) {
    return (from, to) ->
        db.sql(
                "SELECT * FROM runs WHERE pipeline = ? AND business_date BETWEEN ? AND ? ORDER BY as_of",
                pipeline,
                from,
                to)
            .query((row, n) -> read(row, n).run())
            .list();
  }

  /**
   * Ends the run as it was read, unless it has ended or been opened again since. Attempts that are
   * still under way lose their claims.
   */
  public void close(RunRecord open, RunRecord.State state, String message) {
    db.transaction(
        () -> {
          int closed =
              db.sql(
                      """
                      UPDATE runs SET state = ?, message = ?, closed_at = ?
                      WHERE id = ? AND request = ? AND state = 'RUNNING'
                      """,
                      state,
                      message,
                      db.now(),
                      open.run().id(),
                      open.request())
                  .update();
          if (closed > 0) {
            new Jobs(db).stopAll(open.run().id());
            new RunAlerts(db).closed(open, state, message);
          }
        });
  }

  /** Records the run if it is new, and holds it until the transaction ends. */
  RunRecord lock(Run run) {
    db.sql(
            """
            INSERT INTO runs (id, pipeline, as_of, business_date, zone, extra, state)
            VALUES (?, ?, ?, ?, ?, ?, 'HALTED') ON CONFLICT DO NOTHING
            """,
            run.id(),
            run.id().pipeline(),
            run.asOf(),
            run.businessDate(),
            run.zone().getId(),
            run.extra())
        .update();
    return db.sql("SELECT * FROM runs WHERE id = ? FOR NO KEY UPDATE", run.id())
        .query(Runs::read)
        .single();
  }

  public static RunRecord read(ResultSet row, int n) throws SQLException {
    return new RunRecord(
        new Run(
            RunId.parse(row.getString("id")),
            Objects.requireNonNull(Db.instant(row, "as_of")),
            row.getObject("business_date", LocalDate.class),
            ZoneId.of(row.getString("zone")),
            row.getBoolean("extra")),
        RunRecord.State.valueOf(row.getString("state")),
        row.getString("message"),
        row.getString("request"),
        row.getBoolean("backfill"),
        row.getBoolean("polls"),
        Db.instant(row, "opened_at"),
        Db.instant(row, "closed_at"));
  }
}
