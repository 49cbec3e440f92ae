package dev.baton.ledger.retention;

import com.google.common.util.concurrent.UncheckedExecutionException;
import dev.baton.ledger.Db;
import java.util.Collection;

/** The rules for what is old, as SQL about a run {@code r} and a row {@code t}. */
final class Old {
  static final String FINISHED = "r.state IN ('SUCCEEDED', 'SKIPPED', 'SUPERSEDED', 'ABANDONED')";

  /** Takes the time before which the run must have ended. */
  static final String RUN = FINISHED + " AND r.closed_at < ?";

  /**
   * No attempt will use the row's generation again. Even a run that succeeded can have a job that
   * would go on where it stopped: one that a flag turned off, or that left the pipeline.
   */
  static final String GENERATION =
      """
      (r.state IN ('ABANDONED', 'SUPERSEDED') OR EXISTS (
        SELECT FROM jobs j WHERE (j.run_id, j.name) = (t.run_id, t.job)
          AND (j.state IN ('DONE', 'SKIPPED') OR j.generation > t.generation)))""";

  private Old() {}

  /**
   * Keeps these runs from being opened until the transaction ends. What is read after this, and not
   * before, stays true that long.
   */
  static void hold(Db db, Collection<?> runs) {
    db.sql("SELECT id FROM runs WHERE id = ANY (?) ORDER BY id FOR NO KEY UPDATE", runs)
        .query(row -> {});
  }

  /** Lets a failure in another system undo the transaction. */
  static void remove(Removal removal, Collection<String> names) {
    try {
      removal.remove(names);
    } catch (Exception e) {
      throw new UncheckedExecutionException(e);
    }
  }
}
