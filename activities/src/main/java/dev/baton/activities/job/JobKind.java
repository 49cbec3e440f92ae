package dev.baton.activities.job;

import dev.baton.definitions.slot.Run;
import dev.baton.definitions.spec.JobSpec;
import dev.baton.ledger.Output;
import java.util.Optional;

/**
 * The bean that does the jobs of one kind.
 *
 * <p>Any step may run again, also while an earlier attempt that was given up for dead still runs. A
 * step's thread is interrupted when its time is up or its run is cancelled. A {@link JobFailure}
 * says whether to retry, and a {@link dev.baton.workflows.Refusal} halts. Their messages are shown
 * and stored, so they must hold no secret and no row of data. Any other exception is retried, and
 * its message is {@link Withheld}.
 */
public sealed interface JobKind<S extends JobSpec> {
  Class<S> specType();

  /**
   * Called for each job that a start is about to do, before any work.
   *
   * @throws dev.baton.workflows.Refusal if the job cannot be done for this run
   */
  default void admit(S spec, Run run, Optional<Kept<S>> kept) {}

  /** A kind whose attempt is one activity. */
  non-sealed interface Whole<S extends JobSpec> extends JobKind<S> {
    Output run(S spec, JobContext context) throws Exception;
  }

  /**
   * A kind whose attempt is spread over workers. Its steps may each run in another process, under
   * one claim, and share what they know through savepoints.
   */
  non-sealed interface Sharded<S extends JobSpec> extends JobKind<S> {
    /** Keeps the history of the job's workflow small. */
    int MAX_SHARDS = 200;

    /** Divides what is left to do, and returns the number of shards: 0 to {@link #MAX_SHARDS}. */
    int split(S spec, JobContext context) throws Exception;

    /** Does one shard of the latest split. The others go on if it fails. */
    void shard(S spec, JobContext context, int index) throws Exception;

    /** Runs once every shard has succeeded. */
    Output finish(S spec, JobContext context) throws Exception;

    /**
     * What a person should know about this job when it halts, added to the cause. Without an answer
     * in a few seconds, the halt is recorded without it.
     */
    default Optional<String> haltNote(S spec, Run run) {
      return Optional.empty();
    }
  }
}
