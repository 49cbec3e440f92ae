package dev.baton.activities.job;

import dev.baton.definitions.slot.Run;
import dev.baton.definitions.spec.JobSpec;
import dev.baton.ledger.Claim;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;

/** What an attempt knows and may record. It is safe to share between threads. */
public interface JobContext {
  Run run();

  /** The job's name and generation, and the token that fences its writes to the ledger. */
  Claim claim();

  Map<String, String> tags();

  Duration timeLimit();

  /**
   * Whether the thread was interrupted because the run was cancelled, the job was skipped, or its
   * cutoff halts it. After a timeout or a worker's shutdown, work in other systems should be left
   * for the next attempt.
   */
  boolean cancelled();

  /**
   * This run's table of that name, as {@code project.dataset.table}.
   *
   * @throws JobFailure that halts, if the job that builds it was skipped or did not build it
   */
  String table(String name);

  /** The text for {@code {{ name }}}: a value of the run, else {@link #table}. */
  String value(String name);

  <S extends JobSpec> Optional<Kept<S>> kept(Class<S> specType);

  /**
   * Runs the block unless an attempt of this run and generation has finished it, and returns the
   * value that was stored first, as JSON. An attempt that has lost its claim cannot record one.
   */
  <T> T savepoint(String label, Class<T> type, Callable<T> block) throws Exception;

  /** The values of the finished savepoints whose labels start with the prefix, by label. */
  <T> Map<String, T> savepoints(String prefix, Class<T> type);
}
