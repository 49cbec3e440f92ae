package dev.baton.ledger;

import dev.baton.definitions.slot.Run;
import dev.baton.ledger.alert.Outbox;
import dev.baton.workflows.Refusal;
import dev.baton.workflows.RunId;
import java.util.List;

/** What people decide about a run. Each decision is recorded with its signature. */
public final class Steering {
  private final Db db;

  public Steering(Db db) {
    this.db = db;
  }

  /**
   * Skips a job, or the unfinished jobs of a conductor. It takes effect at the next start.
   *
   * @return the jobs that are skipped, those that already were included
   */
  public List<String> skip(Run run, String node, Signature signature) {
    return db.transaction(
        () -> {
          RunId id = run.id();
          RunRecord record = new Runs(db).lock(run);
          Openings.refuseIfAbandoned(record);
          if (record.request() == null) {
            throw new Refusal(id + " has not been started, so it has no job to skip yet.");
          }
          Tree tree = new Jobs(db).tree(id);
          List<String> jobs = tree.jobsUnder(tree.node(node)).map(NodeRecord::name).toList();
          List<String> skipped =
              db.sql(
                      """
                      UPDATE jobs SET state = 'SKIPPED', cause = ?, ended_at = ?
                      WHERE run_id = ? AND name = ANY (?) AND state <> 'DONE' RETURNING name
                      """,
                      "Skipped " + signature,
                      db.now(),
                      id,
                      jobs)
                  .query((row, n) -> row.getString("name"))
                  .list();
          if (skipped.isEmpty()) {
            throw new Refusal(node + " is done in " + id + ", so there is nothing to skip.");
          }
          skipped.forEach(job -> new Attempts(db).closeOrphans(id, job));
          record("skip", id.child(node), signature);
          new RunAlerts(db).skipped(record, node, "Skipped " + signature);
          return jobs.stream().filter(skipped::contains).toList();
        });
  }

  /** Closes a run, or a slot that never ran, for good. It must not be open in Temporal. */
  public void abandon(Run run, Signature signature) {
    db.transaction(
        () -> {
          RunId id = run.id();
          RunRecord.State state = new Runs(db).lock(run).state();
          if (state == RunRecord.State.SUCCEEDED) {
            throw new Refusal(id + " succeeded, so there is nothing to abandon.");
          }
          if (state != RunRecord.State.ABANDONED) {
            db.sql(
                    "UPDATE runs SET state = 'ABANDONED', message = ?, closed_at = ? WHERE id = ?",
                    id
                        + " was abandoned "
                        + signature
                        + (signature.reason().endsWith(".") ? "" : "."),
                    db.now(),
                    id)
                .update();
            new Jobs(db).stopAll(id);
            record("abandon", id.toString(), signature);
            new Outbox(db).resolve(id);
          }
        });
  }

  /** Records something that a person did outside the ledger, such as cancelling a run. */
  public void record(String action, String subject, Signature signature) {
    db.sql(
            "INSERT INTO actions (action, subject, person, reason, at) VALUES (?, ?, ?, ?, ?)",
            action,
            subject,
            signature.person(),
            signature.reason(),
            db.now())
        .update();
  }
}
