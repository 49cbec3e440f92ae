package dev.baton.activities.job;

import io.temporal.activity.ActivityExecutionContext;
import io.temporal.client.ActivityCanceledException;
import io.temporal.client.ActivityCompletionException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;

/**
 * Runs one step of a job on another thread, heartbeats for it, and stops it when its time is up.
 * The activity ends on time even if the step is stuck where no interrupt reaches it.
 */
final class Supervisor {
  private static final long BEAT_NANOS = Duration.ofMillis(500).toNanos();

  /** How long a step that was told to stop may take to clean up. */
  private static final Duration GRACE = Duration.ofSeconds(5);

  private final ActivityExecutionContext activity;
  private final Executor threads;
  private volatile boolean cancelled;
  private volatile boolean stopped;
  private volatile @Nullable Cutoff cutoff;

  private record Cutoff(long nanoTime, JobFailure halt) {}

  Supervisor(ActivityExecutionContext activity, Executor threads) {
    this.activity = activity;
    this.threads = threads;
  }

  boolean cancelled() {
    return cancelled;
  }

  /** True before the step is interrupted, and from then on whatever the step does about it. */
  boolean stopped() {
    return stopped;
  }

  /** Called by the step. Throws the failure at once if no time is left. */
  void haltAfter(Duration left, JobFailure halt) {
    if (left.isNegative() || left.isZero()) {
      throw halt;
    }
    cutoff = new Cutoff(System.nanoTime() + left.toNanos(), halt);
  }

  /**
   * Returns what the step returns.
   *
   * @throws ExecutionException with what the step threw
   * @throws TimeoutException if its time is up
   * @throws ActivityCompletionException if Temporal no longer wants it
   * @throws InterruptedException if the worker is shutting down
   */
  <T> T run(Duration limit, Map<String, String> logContext, Callable<T> step)
      throws ExecutionException, TimeoutException, InterruptedException {
    long deadline = System.nanoTime() + limit.toNanos();
    FutureTask<T> task = new FutureTask<>(step);
    CompletableFuture<Void> ended =
        CompletableFuture.runAsync(
            () -> {
              MDC.setContextMap(logContext);
              task.run();
            },
            threads);
    try {
      while (true) {
        try {
          return task.get(Math.min(BEAT_NANOS, deadline - System.nanoTime()), TimeUnit.NANOSECONDS);
        } catch (TimeoutException stillRunning) {
          Cutoff last = cutoff;
          if (last != null && last.nanoTime() - System.nanoTime() <= 0) {
            cancelled = true;
            throw new ExecutionException(last.halt());
          }
          if (deadline - System.nanoTime() <= 0) {
            throw stillRunning;
          }
          activity.heartbeat(null);
        }
      }
    } catch (ActivityCanceledException e) {
      cancelled = true;
      throw e;
    } finally {
      stopped = true;
      if (task.cancel(true)) {
        ended.completeOnTimeout(null, GRACE.toMillis(), TimeUnit.MILLISECONDS).join();
      }
    }
  }
}
