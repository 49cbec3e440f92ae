package dev.baton.ledger;

import dev.baton.definitions.slot.Run;
import dev.baton.ledger.alert.Alert;
import dev.baton.ledger.alert.Event;
import dev.baton.ledger.alert.Outbox;
import dev.baton.workflows.RunId;
import java.util.Map;
import java.util.Optional;

/** Closes the runs that need not be done: those of closed days, and polls that were overtaken. */
public final class Excuses {
  private final Db db;

  Excuses(Db db) {
    this.db = db;
  }

  /**
   * Records and announces a closed day's run as skipped, unless it was opened or abandoned.
   *
   * @return what to tell the start, if it is skipped
   */
  public Optional<String> skip(Run run, String why, Map<String, String> tags) {
    RunId id = run.id();
    return db.transaction(
        () -> {
          RunRecord record = new Runs(db).lock(run);
          if (record.request() != null || record.state() == RunRecord.State.ABANDONED) {
            return Optional.empty();
          }
          // By date, or an hourly pipeline would announce each weekend 48 times.
          String key = Alert.key(Event.SKIPPED, id.pipeline() + "/" + run.businessDate());
          new Outbox(db).raise(Alert.of(Event.SKIPPED, id, why).withKey(key).withTags(tags));
          return Optional.of(close(id, RunRecord.State.SKIPPED, id + " is skipped. " + why));
        });
  }

  /**
   * Records a poll as superseded if a later one has succeeded, unless it is open, done or
   * abandoned.
   *
   * @return what to tell the start, if it is superseded
   */
  public Optional<String> supersedeIfOvertaken(Run run) {
    return db.sql(
            """
            SELECT id FROM runs
            WHERE pipeline = ? AND business_date >= ? AND as_of > ? AND state = 'SUCCEEDED'
            ORDER BY business_date, as_of LIMIT 1
            """,
            run.id().pipeline(),
            run.businessDate(),
            run.asOf())
        .query((row, n) -> RunId.parse(row.getString("id")))
        .optional()
        .flatMap(later -> supersede(run, later));
  }

  /** Supersedes the polls before this success that did not end well. */
  public void supersedeBefore(Run success) {
    db.sql(
            "SELECT * FROM runs WHERE pipeline = ? AND as_of < ? AND state IN ('HALTED', 'CANCELLED', 'PARTIAL')",
            success.id().pipeline(),
            success.asOf())
        .query(Runs::read)
        .list()
        .forEach(earlier -> supersede(earlier.run(), success.id()));
  }

  /**
   * Does the opening unless another run of the pipeline is open. Openings so made come one at a
   * time.
   *
   * @return the run that is in the way
   */
  public Optional<RunId> openAlone(RunId run, Runnable opening) {
    return db.transaction(
        () -> {
          db.sql("SELECT name FROM pipelines WHERE name = ? FOR NO KEY UPDATE", run.pipeline())
              .query()
              .listOfRows();
          Optional<RunId> other =
              new Runs(db)
                  .running(run.pipeline()).stream()
                      .map(record -> record.run().id())
                      .filter(id -> !id.equals(run))
                      .findFirst();
          if (other.isEmpty()) {
            opening.run();
          }
          return other;
        });
  }

  private Optional<String> supersede(Run run, RunId by) {
    RunId id = run.id();
    return db.transaction(
        () ->
            switch (new Runs(db).lock(run).state()) {
              case RUNNING, SUCCEEDED, ABANDONED -> Optional.empty();
              case HALTED, CANCELLED, PARTIAL, SKIPPED, SUPERSEDED -> {
                giveUpUnfinishedWork(id);
                yield Optional.of(
                    close(
                        id,
                        RunRecord.State.SUPERSEDED,
                        id + " is superseded by " + by + ", which succeeded."));
              }
            });
  }

  /** No attempt goes on with what these jobs left, so housekeeping may purge it. */
  private void giveUpUnfinishedWork(RunId id) {
    db.sql(
            """
            UPDATE jobs j SET generation = generation + 1 FROM runs r
            WHERE r.id = j.run_id AND r.id = ? AND r.state <> 'SUPERSEDED'
              AND j.token > 0 AND j.state NOT IN ('DONE', 'SKIPPED')
            """,
            id)
        .update();
  }

  private String close(RunId id, RunRecord.State state, String why) {
    String message =
        "%s To run it all the same: %s --redo %s"
            .formatted(why, RunAlerts.command(id), id.pipeline());
    db.sql(
            "UPDATE runs SET state = ?, message = ?, closed_at = ? WHERE id = ? AND state <> ?",
            state,
            message,
            db.now(),
            id,
            state)
        .update();
    new Outbox(db).resolve(id);
    return message;
  }
}
