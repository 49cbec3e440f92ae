package dev.baton.ledger.watch;

import dev.baton.ledger.Db;
import dev.baton.ledger.RunRecord;
import dev.baton.ledger.Runs;
import dev.baton.workflows.RunId;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Questions about a pipeline's runs, none of which costs more as the years go by. */
public final class History {
  /** Enough for a steady median, and few enough to follow a job that grows. */
  private static final int RECENT_RUNS = 15;

  private final Db db;

  public History(Db db) {
    this.db = db;
  }

  /**
   * A run that is open, or whose end the watchdog is not through with.
   *
   * @param startedAt when it was first opened; null for one that was closed without running
   * @param askedAgainAt when it was last opened with {@code redo} or {@code only}, or after it had
   *     been settled
   */
  public record Unsettled(
      RunRecord record, @Nullable Instant startedAt, @Nullable Instant askedAgainAt) {}

  /**
   * A job's latest attempt.
   *
   * @param waits whether it ended because what it needs is not there yet
   */
  public record Try(Instant startedAt, @Nullable Instant endedAt, boolean waits) {}

  /** Oldest first. */
  public List<Unsettled> unsettled(String pipeline) {
    return db.sql(
            """
            SELECT r.*, q.* FROM runs r, LATERAL (
              SELECT min(at) AS started_at, max(at) FILTER (
                WHERE redo <> '{}' OR "only" <> '{}' OR at >= r.settled_close) AS asked_again_at
              FROM requests WHERE run_id = r.id) q
            WHERE pipeline = ? AND (closed_at IS NULL OR settled_close IS DISTINCT FROM closed_at)
            ORDER BY as_of
            """,
            pipeline)
        .query(
            (row, n) ->
                new Unsettled(
                    Runs.read(row, n),
                    Db.instant(row, "started_at"),
                    Db.instant(row, "asked_again_at")))
        .list();
  }

  /** Takes the run off the watchdog's list until it is opened again. */
  public void settle(RunRecord closed) {
    db.sql(
            "UPDATE runs SET settled_close = closed_at WHERE id = ? AND closed_at = ?",
            closed.run().id(),
            closed.closedAt())
        .update();
  }

  /** Of the runs that succeeded, the one with the latest instant. */
  public Optional<RunRecord> lastSuccess(String pipeline) {
    return db.sql(
            "SELECT * FROM runs WHERE pipeline = ? AND state = 'SUCCEEDED' ORDER BY as_of DESC LIMIT 1",
            pipeline)
        .query(Runs::read)
        .optional();
  }

  /**
   * By job, the median time of its successful attempts in the latest runs. Waits between retries
   * and after a halt are no part of an attempt. A retry may have had half its work done for it, so
   * retries count only for a job that never succeeded at the first attempt.
   */
  public Map<String, Duration> usualTimes(String pipeline) {
    Map<String, Duration> usual = new HashMap<>();
    db.sql(
            """
            SELECT job, coalesce(percentile_cont(0.5) WITHIN GROUP (ORDER BY ms) FILTER (WHERE token = 1),
                                 percentile_cont(0.5) WITHIN GROUP (ORDER BY ms)) AS ms
            FROM (SELECT job, token, date_part('epoch', ended_at - started_at) * 1000 AS ms
                  FROM attempts WHERE outcome = 'DONE' AND run_id = ANY (ARRAY(
                    SELECT id FROM runs WHERE pipeline = ? AND request IS NOT NULL AND state <> 'SKIPPED'
                    ORDER BY business_date DESC, as_of DESC LIMIT ?))) done
            GROUP BY job
            """,
            pipeline,
            RECENT_RUNS)
        .query(
            row -> {
              long millis = Math.max(0, Math.round(row.getDouble("ms")));
              usual.put(row.getString("job"), Duration.ofMillis(millis));
            });
    return usual;
  }

  /** When the last attempt of this kind in any open run ended, or must end by its time limit. */
  public Optional<Instant> busyUntil(String kind) {
    return db.sql(
            """
            SELECT coalesce(a.ended_at, a.started_at
                + j.timeout_ms * 2 ^ least(j.doublings, j.token - 1) * interval '1 millisecond') AS until
            FROM runs r JOIN jobs j ON j.run_id = r.id
              JOIN attempts a ON (a.run_id, a.job, a.token) = (j.run_id, j.name, j.token)
            WHERE r.state = 'RUNNING' AND j.kind = ? ORDER BY until DESC LIMIT 1
            """,
            kind)
        .query((row, n) -> Objects.requireNonNull(Db.instant(row, "until")))
        .optional();
  }

  /** By job, for those that are running or waiting for a retry. */
  public Map<String, Try> underWay(RunId run) {
    Map<String, Try> tries = new HashMap<>();
    db.sql(
            """
            SELECT a.job, a.started_at, a.ended_at, a.outcome = 'WAITING' AS waits
            FROM jobs j JOIN attempts a ON (a.run_id, a.job, a.token) = (j.run_id, j.name, j.token)
            WHERE j.run_id = ? AND j.state IN ('RUNNING', 'RETRYING')
            """,
            run)
        .query(
            row -> {
              Instant started = Objects.requireNonNull(Db.instant(row, "started_at"));
              tries.put(
                  row.getString("job"),
                  new Try(started, Db.instant(row, "ended_at"), row.getBoolean("waits")));
            });
    return tries;
  }
}
