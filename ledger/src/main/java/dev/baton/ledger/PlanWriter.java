package dev.baton.ledger;

import com.google.common.hash.Hashing;
import dev.baton.workflows.RunId;
import dev.baton.workflows.graph.Work;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Writes a plan and a scope into a run's rows, inside the caller's transaction. */
final class PlanWriter {
  private static final String UPSERT =
      """
      INSERT INTO jobs AS j (run_id, name, position, ancestors, needs, not_before, start_by, cutoff,
        parallelism, kind, spec, timeout_ms, attempts, backoff_ms, max_backoff_ms, doublings,
        halt_at)
      VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
      ON CONFLICT (run_id, name) DO UPDATE SET
        (position, ancestors, needs, not_before, start_by, cutoff, parallelism, kind, spec,
         timeout_ms, attempts, backoff_ms, max_backoff_ms, doublings, halt_at) =
        (excluded.position, excluded.ancestors, excluded.needs, excluded.not_before,
         excluded.start_by, excluded.cutoff, excluded.parallelism, excluded.kind, excluded.spec,
         excluded.timeout_ms, excluded.attempts, excluded.backoff_ms, excluded.max_backoff_ms,
         excluded.doublings, excluded.halt_at),
        -- A job that became a conductor, and may become a job again, starts afresh.
        generation = j.generation + (j.kind IS NOT NULL AND excluded.kind IS NULL)::int,
        state = CASE WHEN excluded.kind IS NULL THEN 'WAITING' ELSE j.state END
      """;

  private final Db db;

  PlanWriter(Db db) {
    this.db = db;
  }

  void write(RunId run, Plan plan, Scope scope) {
    // Sorted, so that two runs that share specs cannot deadlock over them.
    Map<String, String> specs = new TreeMap<>();
    List<@Nullable Object[]> rows = new ArrayList<>();
    List<NodeRecord> nodes = plan.tree().nodes();
    for (NodeRecord node : nodes) {
      String hash = null;
      if (node.isJob()) {
        String body = plan.task(node.name()).body();
        hash = Hashing.sha256().hashString(body, StandardCharsets.UTF_8).toString();
        specs.put(hash, body);
      }
      rows.add(row(run, rows.size(), node, hash, plan.haltAt(node.name())));
    }
    db.sql(
            "INSERT INTO specs SELECT * FROM unnest(?, ?) ON CONFLICT DO NOTHING",
            specs.keySet(),
            specs.values())
        .update();
    db.batch(UPSERT, rows);
    db.sql(
            "UPDATE jobs SET position = NULL WHERE run_id = ? AND name <> ALL (?)",
            run,
            nodes.stream().map(NodeRecord::name).toList())
        .update();
    db.sql(
            """
            UPDATE jobs SET generation = generation + 1, state = 'WAITING', cause = NULL,
                            started_at = NULL, ended_at = NULL, may_be_late = false
            WHERE run_id = ? AND name = ANY (?) AND (token > 0 OR state IN ('SKIPPED', 'OFF'))
            """,
            run,
            scope.renewed())
        .update();
    db.sql(
            """
            UPDATE jobs SET state = CASE WHEN name = ANY (?) THEN 'WAITING' ELSE 'LEFT_OUT' END,
                            cause = NULL, ended_at = NULL
            WHERE run_id = ? AND kind IS NOT NULL
              AND (state IN ('WAITING', 'LEFT_OUT', 'HALTED') OR state = 'OFF' AND name = ANY (?))
            """,
            scope.toDo(),
            run,
            scope.toDo())
        .update();
    db.sql(
            "UPDATE jobs SET may_be_late = true WHERE run_id = ? AND name = ANY (?) AND halt_at <= ?",
            run,
            scope.named(),
            db.now())
        .update();
  }

  private static @Nullable Object[] row(
      RunId run, int position, NodeRecord node, @Nullable String spec, @Nullable Instant haltAt) {
    Work work = node.work();
    return Db.row(
        run,
        node.name(),
        position,
        node.ancestors(),
        node.needs(),
        node.notBefore(),
        node.startBy(),
        node.cutoff(),
        node.parallelism(),
        work == null ? null : work.kind(),
        spec,
        work == null ? 0 : work.timeout().toMillis(),
        work == null ? 0 : work.retry().attempts(),
        work == null ? 0 : work.retry().backoff().toMillis(),
        work == null ? 0 : work.retry().maxBackoff().toMillis(),
        work == null ? 0 : work.retry().doublings(),
        haltAt);
  }
}
