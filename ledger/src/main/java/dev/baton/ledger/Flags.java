package dev.baton.ledger;

import dev.baton.definitions.spec.Form;
import dev.baton.workflows.Refusal;
import dev.baton.workflows.RunId;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** The switches that {@code when} reads, and the jobs that they leave out. */
public final class Flags {
  private final Db db;

  Flags(Db db) {
    this.db = db;
  }

  /** A flag, and its last change. */
  public record Flag(String name, boolean on, Signature signature, Instant changedAt) {}

  public void set(String name, boolean on, Signature signature) {
    if (!Form.NAME.fits(name)) {
      throw new Refusal("A flag must have " + Form.NAME.expected() + ".");
    }
    db.transaction(
        () -> {
          db.sql(
                  """
                  INSERT INTO flags VALUES (?, ?, ?, ?, ?) ON CONFLICT (name) DO UPDATE SET
                    (is_on, person, reason, changed_at) =
                    (excluded.is_on, excluded.person, excluded.reason, excluded.changed_at)
                  """,
                  name,
                  on,
                  signature.person(),
                  signature.reason(),
                  db.now())
              .update();
          new Steering(db).record(on ? "flag on" : "flag off", name, signature);
        });
  }

  /** Empty if the flag was never set. */
  public Optional<Boolean> isOn(String name) {
    return db.sql("SELECT is_on FROM flags WHERE name = ?", name).query(Boolean.class).optional();
  }

  public List<Flag> all() {
    return db.sql("SELECT * FROM flags ORDER BY name")
        .query(
            (row, n) ->
                new Flag(
                    row.getString("name"),
                    row.getBoolean("is_on"),
                    new Signature(row.getString("person"), row.getString("reason")),
                    Objects.requireNonNull(Db.instant(row, "changed_at"))))
        .list();
  }

  /**
   * Leaves out the claimed job, with the jobs that have not started of the node and of the siblings
   * that need it. The conductor above them still counts as done once its other nodes are: a flag on
   * one new job must not switch off the rest of the night.
   *
   * @param node the job, or a conductor above it
   */
  public void leaveOut(Claim claim, String node, String cause) {
    RunId run = claim.run();
    List<String> jobs = new Jobs(db).tree(run).withSiblingsAfter(node);
    db.transaction(
        () -> {
          // In the order in which a start locks them, since several jobs may find the flag off.
          db.sql(
                  "SELECT name FROM jobs WHERE run_id = ? AND name = ANY (?) ORDER BY name FOR NO KEY UPDATE",
                  run,
                  jobs)
              .query(String.class)
              .list();
          Attempts attempts = new Attempts(db);
          attempts.fenced(
              claim,
              () -> {
                attempts.fail(claim, Attempts.Outcome.LEFT_OUT, cause);
                return db.sql(
                        """
                        UPDATE jobs SET state = 'OFF', cause = ?, started_at = NULL, ended_at = ?
                        WHERE run_id = ? AND (name = ? OR name = ANY (?) AND state = 'WAITING')
                        """,
                        cause,
                        db.now(),
                        run,
                        claim.job(),
                        jobs)
                    .update();
              });
        });
  }

  /**
   * Makes the jobs that are off wait again, if a start has joined the run since they were left out.
   * This is put off until nothing runs, or a job could start before the table that it reads is
   * built.
   */
  public boolean reconsider(RunId run) {
    return db.sql(
                """
                WITH asked AS (
                  UPDATE runs SET read_flags_again = false WHERE id = ? AND read_flags_again RETURNING id)
                UPDATE jobs SET state = 'WAITING', cause = NULL, ended_at = NULL
                FROM asked WHERE run_id = asked.id AND state = 'OFF'
                """,
                run)
            .update()
        > 0;
  }
}
