package dev.baton.workflows.job;

import dev.baton.workflows.Retry;
import io.temporal.activity.ActivityCancellationType;
import io.temporal.activity.ActivityOptions;
import io.temporal.common.RetryOptions;
import java.time.Duration;

/** The options of a job's activities. */
public final class JobOptions {
  /** How long a killed worker holds up its jobs. */
  public static final Duration HEARTBEAT_TIMEOUT = Duration.ofSeconds(20);

  /** The worker ends an attempt on time by itself. Temporal's limit is only the backstop. */
  private static final Duration GRACE = Duration.ofMinutes(1);

  private JobOptions() {}

  /** The task queue of a sharded kind, such as {@code baton-export}. */
  public static String taskQueue(String conductorQueue, String kind) {
    return conductorQueue + "-" + kind;
  }

  public static ActivityOptions.Builder of(Duration timeLimit, Retry retry) {
    Duration longest =
        retry.maxBackoff().compareTo(retry.backoff()) > 0 ? retry.maxBackoff() : retry.backoff();
    return ActivityOptions.newBuilder()
        .setStartToCloseTimeout(timeLimit.plus(GRACE))
        .setHeartbeatTimeout(HEARTBEAT_TIMEOUT)
        .setCancellationType(ActivityCancellationType.WAIT_CANCELLATION_COMPLETED)
        .setRetryOptions(
            RetryOptions.newBuilder()
                .setMaximumAttempts(retry.attempts())
                .setInitialInterval(retry.backoff())
                .setMaximumInterval(longest)
                .build());
  }
}
