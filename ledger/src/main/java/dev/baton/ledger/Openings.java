package dev.baton.ledger;

import dev.baton.definitions.Pipeline;
import dev.baton.definitions.slot.Run;
import dev.baton.workflows.Refusal;
import dev.baton.workflows.RunId;
import dev.baton.workflows.run.Start;
import java.util.List;
import java.util.Set;

/** Applies a start to a run. Only the run's root conductor does, so starts come one at a time. */
public final class Openings {
  private final Db db;
  private final Runs runs;

  Openings(Db db) {
    this.db = db;
    this.runs = new Runs(db);
  }

  /** The jobs that {@link #open} would have the conductors do. It writes nothing. */
  public Set<String> preview(Run run, Pipeline pipeline, Start start) {
    runs.find(run.id()).ifPresent(Openings::refuseIfAbandoned);
    Plan plan = new Plan(pipeline, run, recorded(run.id(), ""));
    return Scope.of(plan.tree(), start.redo(), start.only()).toDo();
  }

  /** Records the run with the current definition. A request that was applied changes nothing. */
  public void open(Run asked, Pipeline pipeline, Start start) {
    db.transaction(
        () -> {
          RunRecord record = runs.lock(asked);
          refuseIfAbandoned(record);
          RunId id = asked.id();
          int fresh =
              db.sql(
                      "INSERT INTO requests VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
                      id,
                      start.id(),
                      start.redo(),
                      start.only(),
                      db.now())
                  .update();
          if (fresh == 0) {
            // A workflow that is retried or reset repeats its request, maybe after the run closed.
            reopen(id);
            return;
          }
          new Jobs(db).stopAll(id);
          Plan plan = new Plan(pipeline, record.run(), recorded(id, " FOR NO KEY UPDATE"));
          Scope scope = Scope.of(plan.tree(), start.redo(), start.only());
          new RunTables(db).requireInputs(id, plan, scope);
          new PlanWriter(db).write(id, plan, scope);
          boolean past =
              !asked.extra()
                  && pipeline.timetable().schedule() != null
                  && !pipeline.timetable().next(record.run().asOf()).isAfter(db.now());
          db.sql(
                  "UPDATE runs SET request = ?, backfill = ?, polls = ?, opened_at = ?, read_flags_again = false WHERE id = ?",
                  start.id(),
                  past && !start.bySchedule(),
                  pipeline.polls(),
                  db.now(),
                  id)
              .update();
          reopen(id);
          new RunAlerts(db).opened(id, pipeline, plan.tree());
        });
  }

  /** Gives an open run the current specs and times, and asks for all that is not done. */
  public void rejoin(Run run, Pipeline pipeline) {
    db.transaction(
        () -> {
          RunId id = run.id();
          refuseIfAbandoned(runs.lock(run));
          Plan plan = new Plan(pipeline, run, recorded(id, " FOR NO KEY UPDATE"));
          String changed = plan.firstDifferenceFrom(new Jobs(db).tree(id));
          if (changed != null) {
            throw new Refusal(
                ("%s is open, and the pipeline's graph has changed at %s since it started. Wait"
                        + " for it to end, or cancel it first: baton cancel %s --at %s")
                    .formatted(id, changed, id.pipeline(), id.slot()));
          }
          new PlanWriter(db).write(id, plan, Scope.ofJoining(plan.tree()));
          db.sql("UPDATE runs SET read_flags_again = true WHERE id = ?", id).update();
          reopen(id);
        });
  }

  private void reopen(RunId id) {
    db.sql("UPDATE runs SET state = 'RUNNING', message = '', closed_at = NULL WHERE id = ?", id)
        .update();
  }

  /** Removed nodes too: one that comes back keeps its state and generation. */
  private List<NodeRecord> recorded(RunId id, String lock) {
    return db.sql("SELECT * FROM jobs WHERE run_id = ? ORDER BY name" + lock, id)
        .query(Jobs::read)
        .list();
  }

  static void refuseIfAbandoned(RunRecord record) {
    if (record.state() == RunRecord.State.ABANDONED) {
      throw new Refusal(record.message() + " It cannot be started again.");
    }
  }
}
