package dev.baton.ledger.alert;

import dev.baton.ledger.Db;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * One channel's share of the outbox. A worker takes a turn for each message. The turn is a lease
 * and not a lock, so that a channel that hangs holds none of the connections that jobs need.
 */
public final class Mailbox {
  /** Longer than any channel may take over a message. */
  private static final Duration LEASE = Duration.ofMinutes(2);

  /** For how long after its first alert an incident takes in others. */
  private static final Duration TOGETHER = Duration.ofMinutes(5);

  private static final Duration BETWEEN_FOLLOW_UPS = Duration.ofMinutes(1);

  private static final String ROWS = " deliveries JOIN alerts ON id = alert_id WHERE channel = ? ";

  private final Db db;
  private final String channel;

  Mailbox(Db db, String channel) {
    this.db = db;
    this.channel = channel;
  }

  /** The sole right to send, and how many sends in a row had failed before it. */
  public record Turn(long number, int failures) {}

  /** Empty if there is nothing to do, or another worker has the turn, or the channel rests. */
  public Optional<Turn> take() {
    Instant now = db.now();
    return db.sql(
            """
            UPDATE channels SET turn = turn + 1, free_at = ?
            WHERE name = ? AND free_at <= ? AND EXISTS (
              SELECT FROM deliveries JOIN alerts ON id = alert_id WHERE channel = name
              GROUP BY incident
              HAVING bool_or(told_at IS NULL) OR bool_and(resolved_at IS NOT NULL))
            RETURNING turn, failures
            """,
            now.plus(LEASE),
            channel,
            now)
        .query((row, n) -> new Turn(row.getLong("turn"), row.getInt("failures")))
        .optional();
  }

  /** Ends the turn. No worker gets the next one before the rest is over. */
  public void release(Turn turn, Duration rest, int failures) {
    db.sql(
            "UPDATE channels SET free_at = ?, failures = ? WHERE name = ? AND turn = ?",
            // Not the time, which a worker whose clock is behind would wait for.
            rest.isZero() ? Instant.EPOCH : db.now().plus(rest),
            failures,
            channel,
            turn.number())
        .update();
  }

  /** Drops the new alerts that the channel does not want, and gives the others an incident. */
  public void sort(Predicate<Alert> wanted, boolean grouped) {
    for (Raised raised :
        db.sql("SELECT * FROM" + ROWS + "AND incident IS NULL ORDER BY id", channel)
            .query(Raised::read)
            .list()) {
      if (!wanted.test(raised.alert())) {
        forget(List.of(raised));
      } else if (!grouped || raised.alert().tier() == Tier.FEED || !join(raised)) {
        db.sql(
                "UPDATE deliveries SET incident = ?, incident_at = ? WHERE channel = ? AND alert_id = ?",
                // With the time, since ids repeat in another ledger or in one that was restored.
                "baton-" + raised.id() + "-" + raised.raisedAt().toEpochMilli(),
                raised.raisedAt(),
                channel,
                raised.id())
            .update();
      }
    }
  }

  /** Pages first, then warnings, then the feed; within each, in the order that things happened. */
  public Optional<Letter> next() {
    record Choice(String incident, boolean recovery, boolean followUp) {}
    return db.sql(
            """
            SELECT incident, bool_and(told_at IS NOT NULL), bool_or(told_at IS NOT NULL AND NOT refused)
            FROM %s AND incident IS NOT NULL GROUP BY incident, tier
            HAVING bool_and(resolved_at IS NOT NULL)
              OR bool_or(told_at IS NULL) AND coalesce(max(told_at) <= ?, true)
            ORDER BY array_position('{PAGE,WARN,FEED}', tier),
              coalesce(min(raised_at) FILTER (WHERE told_at IS NULL), max(resolved_at)), min(id)
            LIMIT 1
            """
                .formatted(ROWS),
            channel,
            db.now().minus(BETWEEN_FOLLOW_UPS))
        .query((row, n) -> new Choice(row.getString(1), row.getBoolean(2), row.getBoolean(3)))
        .optional()
        .map(
            choice ->
                new Letter(
                    choice.incident(),
                    choice.recovery(),
                    choice.followUp(),
                    db.sql(
                            "SELECT * FROM"
                                + ROWS
                                + "AND incident = ? AND (told_at IS NULL OR ?) ORDER BY id",
                            channel,
                            choice.incident(),
                            choice.recovery())
                        .query(Raised::read)
                        .list()));
  }

  /** Records that the channel has accepted the letter, or has refused it for good. */
  public void settle(Letter letter, boolean refused) {
    if (letter.recovery() || letter.first().tier() == Tier.FEED) {
      forget(letter.alerts());
    } else {
      db.sql(
              "UPDATE deliveries SET told_at = ?, refused = ? WHERE channel = ? AND alert_id = ANY (?::bigint[])",
              db.now(),
              refused,
              channel,
              ids(letter.alerts()))
          .update();
    }
  }

  private boolean join(Raised raised) {
    Alert alert = raised.alert();
    return db.sql(
                """
                UPDATE deliveries d SET incident = other.incident, incident_at = other.incident_at
                FROM (SELECT incident, incident_at FROM %s AND incident_at > ?
                        AND (event, tier, pipeline) = (?, ?, ?) AND (resolved_at IS NULL OR resolved_at > ?)
                      LIMIT 1) other
                WHERE d.channel = ? AND d.alert_id = ?
                """
                    .formatted(ROWS),
                channel,
                raised.raisedAt().minus(TOGETHER),
                alert.event(),
                alert.tier(),
                alert.pipeline(),
                raised.raisedAt(),
                channel,
                raised.id())
            .update()
        > 0;
  }

  private void forget(List<Raised> alerts) {
    db.sql(
            "DELETE FROM deliveries WHERE channel = ? AND alert_id = ANY (?::bigint[])",
            channel,
            ids(alerts))
        .update();
  }

  private static List<Long> ids(List<Raised> alerts) {
    return alerts.stream().map(Raised::id).toList();
  }
}
