package dev.baton.ledger;

import dev.baton.definitions.slot.Run;
import dev.baton.ledger.alert.Alert;
import dev.baton.ledger.alert.Event;
import dev.baton.workflows.RunId;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Claims on jobs, and the writes that they fence. */
public final class Attempts {
  static final String HELD =
      "run_id = ? AND name = ? AND generation = ? AND token = ? AND state = 'RUNNING'";

  private final Db db;

  Attempts(Db db) {
    this.db = db;
  }

  /**
   * An attempt that holds its job. Its task is the one that the job had when it was claimed.
   *
   * @param haltAt the cutoff past which it must not run, if it has one
   */
  public record Attempt(Claim claim, Run run, Task task, @Nullable Instant haltAt) {}

  /** How an attempt ended. */
  public enum Outcome {
    DONE,
    FAILED,
    TIMED_OUT,
    /** It found a flag off. */
    LEFT_OUT,
    /** What it needs was not there yet, which is no failure. */
    WAITING,
    /** Cancelled, skipped, or lost with its worker. */
    INTERRUPTED
  }

  /**
   * An attempt, for people to look at.
   *
   * @param request the id of the request that had opened the run
   */
  public record Entry(
      String job,
      int token,
      int generation,
      String request,
      String worker,
      Instant startedAt,
      @Nullable Instant endedAt,
      @Nullable Outcome outcome,
      @Nullable String cause) {}

  /**
   * Takes the job from any earlier attempt. Empty if it is done or skipped, or if the caller is
   * left over from a generation or a conductor that is gone.
   */
  public Optional<Attempt> claim(RunId run, String job, int generation, String worker) {
    Instant now = db.now();
    Optional<JobAlerts.Claimed> claimed =
        db.sql(
                """
            WITH claimed AS (
              UPDATE jobs j SET token = token + 1, state = 'RUNNING', ended_at = NULL,
                                started_at = coalesce(started_at, ?)
              FROM runs r
              WHERE r.id = j.run_id AND r.state = 'RUNNING' AND j.run_id = ? AND j.name = ?
                AND j.generation = ? AND j.state NOT IN ('DONE', 'SKIPPED', 'OFF', 'LEFT_OUT')
              RETURNING r.*, j.name, j.token, j.generation, j.spec, j.halt_at, j.may_be_late, j.cause),
            lost AS (
              UPDATE attempts a SET outcome = 'INTERRUPTED', ended_at = ? FROM claimed c
              WHERE a.run_id = c.id AND a.job = c.name AND a.outcome IS NULL),
            recorded AS (
              INSERT INTO attempts (run_id, job, token, generation, request, spec, worker, started_at)
              SELECT id, name, token, generation, request, spec, ?, ? FROM claimed)
            SELECT claimed.*, body, EXISTS (
                SELECT FROM alerts WHERE key = ? || ' ' || claimed.request) AS announced
            FROM claimed JOIN specs ON hash = spec
            """,
                now,
                run,
                job,
                generation,
                now,
                worker,
                now,
                Alert.key(Event.STARTED, run.toString()))
            .query(
                (row, n) ->
                    new JobAlerts.Claimed(
                        attempt(row, new Claim(run, job, generation, row.getInt("token"))),
                        Runs.read(row, n),
                        row.getBoolean("announced"),
                        row.getString("cause") != null))
            .optional();
    claimed.ifPresent(new JobAlerts(db)::claimed);
    return claimed.map(JobAlerts.Claimed::attempt);
  }

  /** The attempt behind a claim that another process made. */
  public Attempt resume(Claim claim) {
    return fenced(
        claim,
        () ->
            db.sql(
                    """
                    SELECT r.*, body, halt_at, may_be_late
                    FROM attempts a JOIN runs r ON r.id = a.run_id JOIN specs ON hash = a.spec
                      JOIN jobs j ON (j.run_id, j.name) = (a.run_id, a.job)
                    WHERE a.run_id = ? AND a.job = ? AND a.token = ?
                    """,
                    claim.run(),
                    claim.job(),
                    claim.token())
                .query((row, n) -> attempt(row, claim))
                .single());
  }

  /**
   * Runs the writes in one transaction, during which the job cannot be taken from the claim.
   *
   * @throws LostClaim if it has been taken already
   */
  public <T> T fenced(Claim claim, Supplier<T> writes) {
    return db.transaction(
        () -> {
          Optional<Integer> held =
              db.sql(
                      "SELECT token FROM jobs WHERE " + HELD + " FOR SHARE",
                      claim.run(),
                      claim.job(),
                      claim.generation(),
                      claim.token())
                  .query(Integer.class)
                  .optional();
          if (held.isEmpty()) {
            throw new LostClaim(claim);
          }
          return writes.get();
        });
  }

  /** Marks the job done, or throws {@link LostClaim}. */
  public void finish(Claim claim, Output output) {
    Instant now = db.now();
    int finished =
        db.sql(
                """
                WITH job AS (
                  UPDATE jobs j SET state = 'DONE', cause = NULL, ended_at = ?, output = ?, output_spec =
                    (SELECT spec FROM attempts a WHERE (a.run_id, a.job, a.token) = (j.run_id, j.name, j.token))
                  WHERE %s RETURNING run_id, name, token),
                recovered AS (
                  UPDATE alerts a SET resolved_at = ? FROM job
                  WHERE (a.run_id, a.job) = (job.run_id, job.name) AND %s)
                UPDATE attempts a SET outcome = 'DONE', ended_at = ? FROM job
                WHERE (a.run_id, a.job, a.token) = (job.run_id, job.name, job.token)
                """
                    .formatted(HELD, JobAlerts.OPEN),
                now,
                Json.write(output),
                claim.run(),
                claim.job(),
                claim.generation(),
                claim.token(),
                now,
                now)
            .update();
    if (finished == 0) {
      throw new LostClaim(claim);
    }
  }

  /** Ends an attempt that did not finish its job, and with that its claim. */
  public void fail(Claim claim, Outcome outcome, String cause) {
    db.transaction(
        () -> {
          if (mark(claim, NodeRecord.State.RETRYING, cause)) {
            db.sql(
                    "UPDATE attempts SET outcome = ?, cause = ?, ended_at = ? WHERE run_id = ? AND job = ? AND token = ?",
                    outcome,
                    cause,
                    db.now(),
                    claim.run(),
                    claim.job(),
                    claim.token())
                .update();
            if (outcome == Outcome.LEFT_OUT) {
              new JobAlerts(db).leftOut(claim, cause);
            }
          }
        });
  }

  /** Shows why a part of an attempt failed, while the attempt goes on. */
  public void note(Claim claim, String cause) {
    mark(claim, NodeRecord.State.RUNNING, cause);
  }

  /** Every attempt of the run, oldest first. */
  public List<Entry> of(RunId run) {
    return db.sql("SELECT * FROM attempts WHERE run_id = ? ORDER BY started_at, job, token", run)
        .query(Attempts::entry)
        .list();
  }

  /** Ends the attempts of one job, or of all, that were stopped without saying so themselves. */
  void closeOrphans(RunId run, @Nullable String job) {
    db.sql(
            """
            UPDATE attempts SET outcome = 'INTERRUPTED', ended_at = ?
            WHERE run_id = ? AND job = coalesce(?, job) AND outcome IS NULL
            """,
            db.now(),
            run,
            job)
        .update();
  }

  private boolean mark(Claim claim, NodeRecord.State state, String cause) {
    return db.sql(
                "UPDATE jobs SET state = ?, cause = ? WHERE " + HELD,
                state,
                cause,
                claim.run(),
                claim.job(),
                claim.generation(),
                claim.token())
            .update()
        > 0;
  }

  private static Attempt attempt(ResultSet row, Claim claim) throws SQLException {
    return new Attempt(
        claim,
        Runs.read(row, 0).run(),
        Task.parse(row.getString("body")),
        row.getBoolean("may_be_late") ? null : Db.instant(row, "halt_at"));
  }

  private static Entry entry(ResultSet row, int n) throws SQLException {
    String outcome = row.getString("outcome");
    return new Entry(
        row.getString("job"),
        row.getInt("token"),
        row.getInt("generation"),
        row.getString("request"),
        row.getString("worker"),
        Objects.requireNonNull(Db.instant(row, "started_at")),
        Db.instant(row, "ended_at"),
        outcome == null ? null : Outcome.valueOf(outcome),
        row.getString("cause"));
  }
}
