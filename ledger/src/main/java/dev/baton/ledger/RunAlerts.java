package dev.baton.ledger;

import dev.baton.definitions.Pipeline;
import dev.baton.ledger.alert.Alert;
import dev.baton.ledger.alert.Event;
import dev.baton.ledger.alert.Outbox;
import dev.baton.workflows.RunId;
import dev.baton.workflows.run.Ending;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Tells of a run's start and end, inside the transaction that records them. */
final class RunAlerts {
  private final Db db;
  private final Outbox outbox;

  RunAlerts(Db db) {
    this.db = db;
    this.outbox = new Outbox(db);
  }

  /** Polls and backfills come too often for the feed. */
  static boolean inFeed(RunRecord record) {
    return !record.polls() && !record.backfill();
  }

  static String command(RunId run) {
    return "baton run %s --at %s".formatted(run.pipeline(), run.slot());
  }

  void opened(RunId run, Pipeline pipeline, Tree plan) {
    db.sql("UPDATE runs SET tags = ? WHERE id = ?", pipeline.root().tags().entrySet(), run)
        .update();
    outbox.resolve(Alert.key(Event.NEVER_STARTED, run.toString()));
    outbox.resolve(RefusedStarts.sharedKey(run.pipeline()));
    Instant now = db.now();
    if (plan.nodes().stream().anyMatch(n -> n.notBefore() != null && n.notBefore().isAfter(now))) {
      RunRecord record = new Runs(db).find(run).orElseThrow();
      Tree tree = new Jobs(db).tree(run);
      firstStart(tree, run.pipeline(), now)
          .filter(start -> start.isAfter(now) && inFeed(record))
          .map(
              start ->
                  LocalDateTime.ofInstant(start, record.run().zone())
                      .truncatedTo(ChronoUnit.MINUTES))
          .map(start -> "Its first job waits until " + start + " (" + record.run().zone() + ").")
          .ifPresent(cause -> post(Event.QUEUED, record, "", cause));
    }
  }

  void started(RunRecord record, String job) {
    post(Event.STARTED, record, "", "It began with " + job + ".");
  }

  void skipped(RunRecord record, String node, String cause) {
    RunId run = record.run().id();
    NodeRecord skipped = new Jobs(db).find(run, node).orElseThrow();
    int generation = skipped.work() == null ? 0 : skipped.work().generation();
    Alert alert = Alert.of(Event.SKIPPED, run, node, cause);
    outbox.raise(alert.withKey(alert.key() + " " + generation).withTags(tags(run, node)));
    settle(run);
  }

  void closed(RunRecord record, RunRecord.State state, String message) {
    RunId run = record.run().id();
    if (state == RunRecord.State.SUCCEEDED) {
      outbox.resolve(run);
      if (record.polls()) {
        resolveEarlierPolls(record);
      }
    } else {
      settle(run);
    }
    if (message.equals(Ending.cutShort(run).message())) {
      Alert alert = Alert.of(Event.HALTED, run, "It was stopped in Temporal before it ended.");
      Instant cutoff = Cutoffs.ofAll(new Jobs(db).tree(run), db.now());
      page(record, alert.withTags(tags(run)).withCutoff(cutoff).withCommand(command(run)));
    }
    if (!record.backfill() && didWork(record) && (!record.polls() || foundRows(run, state))) {
      post(Event.FINISHED, record, " " + state, message.lines().findFirst().orElse(""));
    }
  }

  /** A poll's failures share one episode, and a backfill wakes no one. */
  void page(RunRecord record, Alert alert) {
    if (record.backfill()) {
      outbox.raise(alert.quiet());
    } else {
      outbox.raise(
          record.polls() ? alert.withKey(Alert.key(alert.event(), alert.pipeline())) : alert);
    }
  }

  /** A job's own tags, or the pipeline's for a conductor. */
  Map<String, String> tags(RunId run, String node) {
    return new Jobs(db).task(run, node).map(Task::tags).orElseGet(() -> tags(run));
  }

  Map<String, String> tags(RunId run) {
    return db.sql("SELECT tags FROM runs WHERE id = ?", run)
        .query((row, n) -> Alert.tags(Db.texts(row, "tags")))
        .single();
  }

  /** Ends the halts and retries of the nodes that have no job left to do, or are gone. */
  void settle(RunId run) {
    db.sql(
            """
            UPDATE alerts a SET resolved_at = ?
            WHERE run_id = ? AND job IS NOT NULL AND %s AND NOT EXISTS (
              SELECT FROM jobs j
              WHERE j.run_id = a.run_id AND (j.name = a.job OR a.job = ANY (j.ancestors))
                AND position IS NOT NULL AND kind IS NOT NULL AND state NOT IN ('DONE', 'SKIPPED', 'OFF'))
            """
                .formatted(JobAlerts.OPEN),
            db.now(),
            run)
        .update();
  }

  private void resolveEarlierPolls(RunRecord success) {
    db.sql(
            """
            UPDATE alerts a SET resolved_at = ? FROM runs r
            WHERE r.id = a.run_id AND r.pipeline = ? AND r.as_of < ? AND %s
            """
                .formatted(JobAlerts.OPEN),
            db.now(),
            success.run().id().pipeline(),
            success.run().asOf())
        .update();
  }

  private void post(Event event, RunRecord record, String suffix, String cause) {
    RunId run = record.run().id();
    Alert alert = Alert.of(event, run, cause).withTags(tags(run));
    outbox.raise(alert.withKey(alert.key() + " " + record.request() + suffix));
  }

  private boolean didWork(RunRecord record) {
    return db.sql(
            "SELECT EXISTS (SELECT FROM attempts WHERE run_id = ? AND request = ? AND outcome <> 'LEFT_OUT')",
            record.run().id(),
            record.request())
        .query(Boolean.class)
        .single();
  }

  private boolean foundRows(RunId run, RunRecord.State state) {
    return state == RunRecord.State.SUCCEEDED
        && new Jobs(db)
            .tree(run).jobs().stream()
                .map(NodeRecord::output)
                .filter(Objects::nonNull)
                .anyMatch(output -> output.rows() != null && output.rows() > 0);
  }

  /** When the first job of the node can start. Empty if it has none to do. */
  private static Optional<Instant> firstStart(Tree tree, String name, Instant from) {
    NodeRecord node = tree.node(name);
    Instant start =
        node.notBefore() != null && node.notBefore().isAfter(from) ? node.notBefore() : from;
    if (node.isJob()) {
      return Optional.of(start).filter(at -> node.state() == NodeRecord.State.WAITING);
    }
    return tree.children(name).stream()
        .filter(
            child ->
                child.needs().stream().allMatch(need -> tree.state(tree.node(need)).finished()))
        .flatMap(child -> firstStart(tree, child.name(), start).stream())
        .min(Instant::compareTo);
  }
}
