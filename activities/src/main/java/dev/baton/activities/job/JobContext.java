package dev.baton.activities.job;

import dev.baton.definitions.slot.Run;
import dev.baton.definitions.spec.JobSpec;
import dev.baton.ledger.Claim;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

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
   * @throws JobFailure that halts, if the job that builds it was skipped or did not build it, or if
   *     it has been purged
   */
  String table(String name);

  /**
   * Says, before building it, that this {@code project.dataset.table} belongs to this run and
   * generation alone. Housekeeping then deletes it with the run's other tables.
   */
  void ownTable(String path) throws InterruptedException;

  /** The text for {@code {{ name }}}: a value of the run, else {@link #table}. */
  String value(String name);

  <S extends JobSpec> Optional<Kept<S>> kept(Class<S> specType);

  /** Work with no value. */
  @FunctionalInterface
  interface Block {
    void run() throws Exception;
  }

  /**
   * Runs the block unless an attempt of this run and generation has finished it, and returns the
   * value that was stored then. After a crash inside the block, it is run again from its start.
   *
   * <p>The job halts if an attempt reaches a label twice, or if the value would not come back equal
   * from JSON. An attempt that was told to stop can neither begin a block nor record one.
   *
   * @param label is shown in errors, so it must hold no secret and no row of data
   */
  <T> T savepoint(String label, Class<T> type, Callable<T> block) throws Exception;

  /**
   * As {@link #savepoint(String, Class, Callable)}.
   *
   * @param reified pass nothing: the empty array that the compiler makes tells the value's type
   */
  @SuppressWarnings("unchecked") // Nothing is put in the array.
  default <T> T savepoint(String label, Callable<T> block, T... reified) throws Exception {
    return savepoint(label, (Class<T>) reified.getClass().getComponentType(), block);
  }

  /**
   * As {@link #savepoint(String, Class, Callable)}.
   *
   * @param none pass nothing: without it, Java would choose this method for {@code () -> value()}
   */
  default void savepoint(String label, Block block, Object... none) throws Exception {
    savepoint(label, Object.class, returningNull(block));
  }

  /**
   * A savepoint that holds for all jobs, runs and generations of the pipeline, for good. An attempt
   * that reaches it while another runs its block waits for that one.
   */
  <T> T pipelineSavepoint(String label, Class<T> type, Callable<T> block) throws Exception;

  @SuppressWarnings("unchecked") // Nothing is put in the array.
  default <T> T pipelineSavepoint(String label, Callable<T> block, T... reified) throws Exception {
    return pipelineSavepoint(label, (Class<T>) reified.getClass().getComponentType(), block);
  }

  default void pipelineSavepoint(String label, Block block, Object... none) throws Exception {
    pipelineSavepoint(label, Object.class, returningNull(block));
  }

  /** The values of the finished savepoints whose labels start with the prefix, by label. */
  <T> Map<String, T> savepoints(String prefix, Class<T> type);

  private static Callable<@Nullable Object> returningNull(Block block) {
    return () -> {
      block.run();
      return null;
    };
  }
}
