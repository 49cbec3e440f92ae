package dev.baton.ledger.money;

import dev.baton.ledger.Claim;
import dev.baton.ledger.Db;
import dev.baton.workflows.RunId;
import java.util.List;
import java.util.function.Supplier;

/** Who is showing a file to the bank now, and which jobs have set out to. */
public final class Senders {
  private static final String KEY = "(hashtextextended('send ' || ?, 0))";

  private final Db db;

  private interface Held extends AutoCloseable {
    @Override
    void close();
  }

  Senders(Db db) {
    this.db = db;
  }

  /**
   * Runs the work under a lock that outlasts its transactions, and ends with its process. They all
   * use the lock's connection, so work that has lost the lock can record nothing.
   */
  public <T> T showing(String file, Supplier<T> work) {
    return db.onOneConnection(
        () -> {
          db.sql("SELECT pg_advisory_lock_shared" + KEY, file).query().singleRow();
          Held lock =
              () -> db.sql("SELECT pg_advisory_unlock_shared" + KEY, file).query().singleRow();
          // Unlike a finally block, this lets a lost connection be told as the work saw it.
          try (lock) {
            return work.get();
          }
        });
  }

  /** Whether any attempt is inside {@link #showing}. Another that asks may be taken for one. */
  public boolean anyShowing(String file) {
    return !db.sql("SELECT pg_try_advisory_xact_lock" + KEY, file).query(Boolean.class).single();
  }

  public void add(String file, Claim claim) {
    db.sql(
            "INSERT INTO file_senders VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
            file,
            claim.run(),
            claim.job())
        .update();
  }

  /** The runs in which a job that set out to send the file is halted, oldest first. */
  public List<RunId> halted(String file) {
    return db.sql(
            """
            SELECT r.id FROM runs r WHERE r.state <> 'ABANDONED' AND r.id IN (
              SELECT s.run_id FROM file_senders s JOIN jobs j ON (j.run_id, j.name) = (s.run_id, s.job)
              WHERE file = ? AND j.state = 'HALTED')
            ORDER BY r.as_of
            """,
            file)
        .query((row, n) -> RunId.parse(row.getString("id")))
        .list();
  }
}
