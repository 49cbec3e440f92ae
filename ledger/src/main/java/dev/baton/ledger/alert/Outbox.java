package dev.baton.ledger.alert;

import dev.baton.ledger.Db;
import dev.baton.workflows.RunId;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Raises and resolves alerts. Each write joins the caller's transaction and waits for no channel.
 * Of several workers that raise one key at once, one is told true.
 */
public final class Outbox {
  private static final String OPEN = "resolved_at IS NULL AND tier <> 'FEED'";

  private final Db db;

  public Outbox(Db db) {
    this.db = db;
  }

  /** Opens an episode, unless its key has one open. A key of the feed is raised once ever. */
  public boolean raise(Alert alert) {
    return insert(alert, alert.tier() == Tier.FEED, null);
  }

  /** Opens an episode that, once it is resolved, never opens again. */
  public boolean raiseOnce(Alert alert) {
    return insert(alert, true, null);
  }

  /** Raises it unless its key was raised in the last 24 hours. Resolving the key ends them all. */
  public boolean raiseDaily(Alert alert) {
    Instant dayAgo = db.now().minus(Duration.ofDays(1));
    return db.transaction(
        () -> {
          db.sql(
                  "UPDATE alerts SET repeated = true WHERE key = ? AND raised_at <= ? AND NOT repeated",
                  alert.key(),
                  dayAgo)
              .update();
          return insert(alert, false, dayAgo);
        });
  }

  /** Ends the key's episode. Returns false if it had none open. */
  public boolean resolve(String key) {
    return resolveWhere("key = ?", key);
  }

  /** Ends every episode of the run and of its jobs. */
  public void resolve(RunId run) {
    resolveWhere("run_id = ?", run);
  }

  /** The open episodes, oldest first. */
  public List<Raised> open() {
    return db.sql("SELECT * FROM alerts WHERE " + OPEN + " AND NOT repeated ORDER BY id")
        .query(Raised::read)
        .list();
  }

  /** Every alert, oldest first. */
  public List<Raised> all() {
    return db.sql("SELECT * FROM alerts ORDER BY id").query(Raised::read).list();
  }

  /** Starts collecting alerts for a channel. One that is new also gets the open episodes. */
  public Mailbox mailbox(String channel) {
    db.sql(
            """
            WITH added AS (
              INSERT INTO channels (name, free_at) VALUES (?, ?) ON CONFLICT DO NOTHING RETURNING name)
            INSERT INTO deliveries (channel, alert_id)
            SELECT name, id FROM added, alerts WHERE NOT repeated AND\s
            """
                + OPEN,
            channel,
            Instant.EPOCH)
        .update();
    return new Mailbox(db, channel);
  }

  /** Stops collecting for channels, other than these, that no worker has served for 30 days. */
  public void forgetChannelsBut(Collection<String> channels) {
    db.sql(
            """
            DELETE FROM channels WHERE name <> ALL (?) AND name IN (
              SELECT channel FROM deliveries JOIN alerts ON id = alert_id
              WHERE incident IS NULL AND raised_at < ?)
            """,
            channels,
            db.now().minus(Duration.ofDays(30)))
        .update();
  }

  private boolean resolveWhere(String condition, Object value) {
    return db.sql(
                "UPDATE alerts SET resolved_at = ? WHERE " + OPEN + " AND " + condition,
                db.now(),
                value)
            .update()
        > 0;
  }

  private boolean insert(Alert alert, boolean once, @Nullable Instant unlessSince) {
    return db.sql(
            """
                WITH raised AS (
                  INSERT INTO alerts
                    (key, once, event, tier, pipeline, run_id, job, tags, cause, cutoff, command, raised_at)
                  SELECT ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?
                  WHERE NOT EXISTS (SELECT FROM alerts WHERE key = ? AND raised_at > ?)
                  ON CONFLICT DO NOTHING RETURNING id),
                posted AS (
                  INSERT INTO deliveries (channel, alert_id)
                  SELECT name, id FROM raised, (SELECT name FROM channels FOR KEY SHARE) c)
                SELECT EXISTS (SELECT FROM raised)
                """,
            alert.key(),
            once,
            alert.event(),
            alert.tier(),
            alert.pipeline(),
            alert.run(),
            alert.job(),
            alert.tags().entrySet(),
            // PostgreSQL refuses this character, and would undo the caller's work with it.
            alert.cause().replace('\0', ' '),
            alert.cutoff(),
            alert.command(),
            db.now(),
            alert.key(),
            unlessSince)
        .query(Boolean.class)
        .single();
  }
}
