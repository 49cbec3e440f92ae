package dev.baton.ledger;

import dev.baton.workflows.RunId;
import java.sql.ResultSet;
import java.sql.SQLException;

/**
 * Values that hold for every run of a pipeline. One attempt at a time works on a label, for as long
 * as it holds its job, so a crash frees the label without a timeout of its own.
 */
public final class PipelineSavepoints {
  private static final String KEY = " WHERE pipeline = ? AND label = ?";

  private final Db db;

  PipelineSavepoints(Db db) {
    this.db = db;
  }

  /** What an attempt finds at a label. */
  public sealed interface Turn {
    /** Its block has been run. */
    record Finished(Saved saved) implements Turn {}

    /** Another attempt is running its block. */
    record Taken(Claim by) implements Turn {}

    /** The caller is to run its block. */
    record Yours() implements Turn {}
  }

  public Turn take(Claim claim, String label) {
    return new Attempts(db)
        .fenced(
            claim,
            () -> {
              Turn found = lock(claim, label);
              // A statement of its own, which sees a holder that came while this one awaited the
              // row.
              if (found instanceof Turn.Taken taken
                  && (taken.by().equals(claim) || !holdsItsJob(taken.by()))) {
                db.sql(
                        "UPDATE pipeline_savepoints SET (run_id, job, generation, token) = (?, ?, ?, ?)"
                            + KEY,
                        claim.run(),
                        claim.job(),
                        claim.generation(),
                        claim.token(),
                        claim.run().pipeline(),
                        label)
                    .update();
                return new Turn.Yours();
              }
              return found;
            });
  }

  /**
   * Stores the value of a label that the claim has taken. While a claim holds, so does its turn.
   */
  public Saved put(Claim claim, Saved saved) {
    return new Attempts(db)
        .fenced(
            claim,
            () -> {
              db.sql(
                      "UPDATE pipeline_savepoints SET value = ?, at = ?" + KEY,
                      saved.json(),
                      db.now(),
                      claim.run().pipeline(),
                      saved.label())
                  .update();
              return saved;
            });
  }

  /** Lets others have a label whose block failed. */
  public void release(Claim claim, String label) {
    db.sql(
            "DELETE FROM pipeline_savepoints"
                + KEY
                + " AND value IS NULL AND (run_id, job, token) = (?, ?, ?)",
            claim.run().pipeline(),
            label,
            claim.run(),
            claim.job(),
            claim.token())
        .update();
  }

  /** The update changes nothing, but locks and returns a row that is there already. */
  private Turn lock(Claim claim, String label) {
    return db.sql(
            """
            INSERT INTO pipeline_savepoints AS s VALUES (?, ?, ?, ?, ?, ?)
            ON CONFLICT (pipeline, label) DO UPDATE SET token = s.token RETURNING *
            """,
            claim.run().pipeline(),
            label,
            claim.run(),
            claim.job(),
            claim.generation(),
            claim.token())
        .query(PipelineSavepoints::read)
        .single();
  }

  private boolean holdsItsJob(Claim claim) {
    return db.sql(
            "SELECT EXISTS (SELECT FROM jobs WHERE " + Attempts.HELD + ")",
            claim.run(),
            claim.job(),
            claim.generation(),
            claim.token())
        .query(Boolean.class)
        .single();
  }

  private static Turn read(ResultSet row, int n) throws SQLException {
    String json = row.getString("value");
    if (json != null) {
      return new Turn.Finished(new Saved(row.getString("label"), json));
    }
    return new Turn.Taken(
        new Claim(
            RunId.parse(row.getString("run_id")),
            row.getString("job"),
            row.getInt("generation"),
            row.getInt("token")));
  }
}
