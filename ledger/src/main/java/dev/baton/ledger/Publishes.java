package dev.baton.ledger;

import dev.baton.workflows.RunId;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;

/** The numbered moves of each stable name. */
public final class Publishes {
  private static final String SELECT =
      "SELECT p.*, as_of FROM publishes p JOIN runs r ON r.id = run_id WHERE target = ? ";

  private final Db db;

  Publishes(Db db) {
    this.db = db;
  }

  /** How far a publish has got. */
  public enum State {
    OPEN,
    PUBLISHED,
    FAILED
  }

  /** One move, and the job of the run that asked for it. */
  public record Publish(
      int number,
      State state,
      String statement,
      RunId run,
      Instant asOf,
      String job,
      int generation) {}

  /** The target's latest publish, which is the only one that can be open. */
  public Optional<Publish> last(String target) {
    return db.sql(SELECT + "ORDER BY number DESC LIMIT 1", target)
        .query(Publishes::read)
        .optional();
  }

  /** The publish that a part of the target shows. */
  public Optional<Publish> shown(String target, String part) {
    return db.sql(
            SELECT + "AND part = ? AND p.state = 'PUBLISHED' ORDER BY number DESC LIMIT 1",
            target,
            part)
        .query(Publishes::read)
        .optional();
  }

  /**
   * Takes a number, which must follow one that has ended. False if another has taken it first, and
   * then what the caller has read about the target is out of date.
   *
   * @throws LostClaim if the attempt no longer holds its job
   */
  public boolean begin(Claim claim, String target, int number, String part, String statement) {
    return new Attempts(db)
        .fenced(
            claim,
            () ->
                db.sql(
                            """
                            INSERT INTO publishes (target, number, part, run_id, job, generation, statement, begun_at)
                            VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING
                            """,
                            target,
                            number,
                            part,
                            claim.run(),
                            claim.job(),
                            claim.generation(),
                            statement,
                            db.now())
                        .update()
                    > 0);
  }

  /** Records how its BigQuery job ended. That is a fact, whoever saw it, so it needs no claim. */
  public void end(String target, int number, State state) {
    db.sql(
            "UPDATE publishes SET state = ?, ended_at = ? WHERE target = ? AND number = ? AND state = 'OPEN'",
            state,
            db.now(),
            target,
            number)
        .update();
  }

  private static Publish read(ResultSet row, int n) throws SQLException {
    return new Publish(
        row.getInt("number"),
        State.valueOf(row.getString("state")),
        row.getString("statement"),
        RunId.parse(row.getString("run_id")),
        Objects.requireNonNull(Db.instant(row, "as_of")),
        row.getString("job"),
        row.getInt("generation"));
  }
}
