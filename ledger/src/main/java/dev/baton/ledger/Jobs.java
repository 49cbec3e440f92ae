package dev.baton.ledger;

import dev.baton.definitions.spec.Kind;
import dev.baton.workflows.Retry;
import dev.baton.workflows.RunId;
import dev.baton.workflows.graph.Work;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a run's nodes, and stops its jobs. */
public final class Jobs {
  private static final String OF_RUN =
      "SELECT * FROM jobs WHERE run_id = ? AND position IS NOT NULL";

  private final Db db;

  Jobs(Db db) {
    this.db = db;
  }

  public Tree tree(RunId run) {
    return new Tree(db.sql(OF_RUN + " ORDER BY position", run).query(Jobs::read).list());
  }

  /** A conductor and all that is beneath it. */
  public Tree tree(RunId run, String conductor) {
    return new Tree(
        db.sql(
                OF_RUN + " AND (name = ? OR ? = ANY (ancestors)) ORDER BY position",
                run,
                conductor,
                conductor)
            .query(Jobs::read)
            .list());
  }

  public Optional<NodeRecord> find(RunId run, String name) {
    return db.sql(OF_RUN + " AND name = ?", run, name).query(Jobs::read).optional();
  }

  /** The job's current spec. */
  public Optional<Task> task(RunId run, String job) {
    return db.sql(
            "SELECT body FROM jobs JOIN specs ON hash = spec WHERE run_id = ? AND name = ?",
            run,
            job)
        .query((row, n) -> Task.parse(row.getString("body")))
        .optional();
  }

  /** By job, what its latest finished generation left, unless a table of it has been purged. */
  public Map<String, Result> lastResults(RunId run) {
    Map<String, Result> results = new HashMap<>();
    db.sql(
            "SELECT name, body, output FROM jobs JOIN specs ON hash = output_spec WHERE run_id = ?",
            run)
        .query(
            row -> {
              results.put(
                  row.getString("name"),
                  new Result(
                      Task.parse(row.getString("body")),
                      Json.read(row.getString("output"), Output.class)));
            });
    Set<String> purged = new RunTables(db).purged(run);
    results
        .values()
        .removeIf(r -> r.output().tables().values().stream().anyMatch(purged::contains));
    return results;
  }

  /** An output and the task that it came from. */
  public record Result(Task task, Output output) {}

  /** Halts the node, and fences its attempt. Returns false if it is done or skipped. */
  public boolean halt(RunId run, String node, String cause) {
    return db.transaction(
        () -> {
          int halted =
              db.sql(
                      """
                      UPDATE jobs SET state = 'HALTED', cause = ?, ended_at = ?
                      WHERE run_id = ? AND name = ? AND state NOT IN ('DONE', 'SKIPPED', 'OFF')
                      """,
                      cause,
                      db.now(),
                      run,
                      node)
                  .update();
          new Attempts(db).closeOrphans(run, node);
          if (halted > 0) {
            new JobAlerts(db).halted(run, node, cause);
          }
          return halted > 0;
        });
  }

  /** Makes running jobs wait for the next start, and fences their attempts. */
  void stopAll(RunId run) {
    db.sql(
            "UPDATE jobs SET state = 'WAITING', cause = NULL WHERE run_id = ? AND state IN ('RUNNING', 'RETRYING')",
            run)
        .update();
    new Attempts(db).closeOrphans(run, null);
  }

  static NodeRecord read(ResultSet row, int n) throws SQLException {
    NodeRecord.State state = NodeRecord.State.valueOf(row.getString("state"));
    return new NodeRecord(
        row.getString("name"),
        Db.texts(row, "ancestors"),
        Db.texts(row, "needs"),
        Db.instant(row, "not_before"),
        Db.instant(row, "start_by"),
        Db.instant(row, "cutoff"),
        row.getInt("parallelism"),
        work(row),
        state,
        row.getString("cause"),
        row.getInt("token"),
        Db.instant(row, "started_at"),
        Db.instant(row, "ended_at"),
        state == NodeRecord.State.DONE ? Json.read(row.getString("output"), Output.class) : null);
  }

  private static @Nullable Work work(ResultSet row) throws SQLException {
    String kind = row.getString("kind");
    if (kind == null) {
      return null;
    }
    return new Work(
        kind,
        Kind.ofKey(kind).sharded(),
        row.getInt("generation"),
        Duration.ofMillis(row.getLong("timeout_ms")),
        new Retry(
            row.getInt("attempts"),
            Duration.ofMillis(row.getLong("backoff_ms")),
            Duration.ofMillis(row.getLong("max_backoff_ms")),
            row.getInt("doublings")));
  }
}
