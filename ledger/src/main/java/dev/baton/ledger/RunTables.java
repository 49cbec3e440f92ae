package dev.baton.ledger;

import dev.baton.workflows.Refusal;
import dev.baton.workflows.RunId;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;
import java.util.TreeSet;

/** The tables that runs have built, and which of them housekeeping has purged. */
public final class RunTables {
  private final Db db;

  RunTables(Db db) {
    this.db = db;
  }

  /** Records a table that the attempt is about to build, as {@code project.dataset.table}. */
  public void add(Claim claim, String path) {
    db.sql(
            "INSERT INTO run_tables VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING",
            claim.run(),
            path,
            claim.job(),
            claim.generation())
        .update();
  }

  /** Also those that BigQuery still has, but is about to lose. */
  public Set<String> purged(RunId run) {
    return Set.copyOf(
        db.sql("SELECT path FROM run_tables WHERE run_id = ? AND state <> 'KEPT'", run)
            .query((row, n) -> row.getString("path"))
            .list());
  }

  /** Refuses a start whose jobs read purged tables, and names all that must be built again. */
  void requireInputs(RunId run, Plan plan, Scope scope) {
    Set<String> purged = purged(run);
    if (purged.isEmpty()) {
      return;
    }
    Tree tree = plan.tree();
    Set<String> gone = new TreeSet<>();
    Set<String> builders = new TreeSet<>();
    // A job that is off probably stays so, and halts by itself if it does not.
    Deque<String> readers = new ArrayDeque<>(scope.toDo());
    readers.removeIf(job -> tree.node(job).state() == NodeRecord.State.OFF);
    while (!readers.isEmpty()) {
      for (var input : plan.task(readers.pop()).inputs().entrySet()) {
        String builder = input.getValue();
        Output built = tree.node(builder).output();
        String path = built == null ? null : built.table(input.getKey());
        if (path != null && purged.contains(path) && !scope.toDo().contains(builder)) {
          gone.add(input.getKey());
          if (builders.add(builder)) {
            readers.add(builder);
          }
        }
      }
    }
    if (!builders.isEmpty()) {
      builders.addAll(scope.named());
      throw new Refusal(
          ("%s is refused, and nothing was done. Housekeeping has purged tables that it needs: %s."
                  + " To build them again, which also redoes all that depends on them:"
                  + " baton run %s --at %s --redo %s")
              .formatted(
                  run,
                  String.join(", ", gone.stream().limit(10).toList())
                      + (gone.size() > 10 ? " and more" : ""),
                  run.pipeline(),
                  run.slot(),
                  String.join(" ", builders)));
    }
  }
}
