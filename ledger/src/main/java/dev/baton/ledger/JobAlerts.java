package dev.baton.ledger;

import dev.baton.ledger.alert.Alert;
import dev.baton.ledger.alert.Event;
import dev.baton.ledger.alert.Outbox;
import dev.baton.workflows.RunId;
import java.util.Optional;

/** Tells of what happens to a job. One that goes well costs no statement here. */
final class JobAlerts {
  /** The alerts that end when their job is done. The tier lets PostgreSQL use its index. */
  static final String OPEN =
      "resolved_at IS NULL AND tier <> 'FEED' AND event IN ('HALTED', 'RETRYING')";

  private final Db db;
  private final Outbox outbox;
  private final RunAlerts runs;

  JobAlerts(Db db) {
    this.db = db;
    this.outbox = new Outbox(db);
    this.runs = new RunAlerts(db);
  }

  /**
   * An attempt as it was claimed.
   *
   * @param announced whether the feed has heard that the run started
   * @param troubled whether the attempt before it failed or was cut off
   */
  record Claimed(Attempts.Attempt attempt, RunRecord run, boolean announced, boolean troubled) {}

  void claimed(Claimed claimed) {
    Attempts.Attempt attempt = claimed.attempt();
    if (!claimed.announced() && RunAlerts.inFeed(claimed.run()) && !isOff(attempt.task())) {
      runs.started(claimed.run(), attempt.claim().job());
    }
    if (claimed.troubled()) {
      lastFailure(attempt.claim(), claimed.run()).ifPresent(cause -> retrying(claimed, cause));
    }
  }

  void halted(RunId run, String node, String cause) {
    Tree tree = new Jobs(db).tree(run);
    boolean listed = tree.nodes().stream().anyMatch(other -> other.name().equals(node));
    boolean late =
        db.sql(
                "SELECT coalesce(halt_at <= ? AND NOT may_be_late, false) FROM jobs WHERE run_id = ? AND name = ?",
                db.now(),
                run,
                node)
            .query(Boolean.class)
            .single();
    RunRecord record = new Runs(db).find(run).orElseThrow();
    if (record.state() != RunRecord.State.ABANDONED) {
      runs.page(
          record,
          Alert.of(Event.HALTED, run, node, cause)
              .withTags(runs.tags(run, node))
              .withCutoff(listed ? Cutoffs.heldUpBy(tree, node, db.now()) : null)
              .withCommand(RunAlerts.command(run) + (late ? " --redo " + node : "")));
    }
  }

  /** Once for each flag and run, however many jobs it leaves out. */
  void leftOut(Claim claim, String cause) {
    RunId run = claim.run();
    if (RunAlerts.inFeed(new Runs(db).find(run).orElseThrow())) {
      outbox.raise(
          Alert.of(Event.SKIPPED, run, claim.job(), cause)
              .withKey(Alert.key(Event.SKIPPED, run + " " + cause))
              .withTags(runs.tags(run, claim.job())));
    }
    outbox.resolve(Alert.key(Event.HALTED, run.child(claim.job())));
  }

  /** Raised as the retry begins: only Temporal knows, at a failure, whether there will be one. */
  private void retrying(Claimed claimed, String cause) {
    Claim claim = claimed.attempt().claim();
    RunId run = claim.run();
    Alert alert =
        Alert.of(Event.RETRYING, run, claim.job(), cause)
            .withTags(claimed.attempt().task().tags())
            .withCutoff(Cutoffs.heldUpBy(new Jobs(db).tree(run), claim.job(), db.now()));
    if (claimed.run().polls()) {
      outbox.raise(alert.withKey(Alert.key(Event.RETRYING, run.pipeline() + "/" + claim.job())));
    } else {
      outbox.raiseOnce(alert.withKey(alert.key() + " " + claim.generation()));
    }
  }

  /** An attempt that was only cut off, as by a deploy, is no failure. */
  private Optional<String> lastFailure(Claim claim, RunRecord run) {
    return db.sql(
            """
            SELECT cause FROM attempts WHERE (run_id, job, generation, request) = (?, ?, ?, ?)
              AND outcome IN ('FAILED', 'TIMED_OUT') ORDER BY token DESC LIMIT 1
            """,
            claim.run(),
            claim.job(),
            claim.generation(),
            run.request())
        .query(String.class)
        .optional();
  }

  private boolean isOff(Task task) {
    Flags flags = new Flags(db);
    return task.flags().stream().anyMatch(when -> !flags.isOn(when.flag()).orElse(true));
  }
}
