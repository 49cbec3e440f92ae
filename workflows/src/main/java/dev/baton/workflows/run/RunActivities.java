package dev.baton.workflows.run;

import dev.baton.workflows.Refusal;
import dev.baton.workflows.RunId;
import dev.baton.workflows.graph.Graph;
import dev.baton.workflows.job.Setback;
import dev.baton.workflows.start.Request;
import io.temporal.activity.ActivityCancellationType;
import io.temporal.activity.ActivityInterface;
import io.temporal.activity.ActivityOptions;
import io.temporal.common.RetryOptions;
import io.temporal.failure.ActivityFailure;
import io.temporal.workflow.CancellationScope;
import io.temporal.workflow.Workflow;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The bookkeeping of a run. Each call is safe to repeat, and outlasts an outage of the ledger. */
@ActivityInterface
public interface RunActivities {
  /**
   * Finds the run that a request means, from the current definition. Records it only if it is
   * excused.
   */
  Resolution resolve(String id, Request request, @Nullable Firing firing, Instant now);

  /** Records the run with the current definition, and applies {@code redo} or {@code only}. */
  void open(Start start);

  /** For a start that joins an open run: takes the current specs, and asks for every job. */
  void rejoin(RunId run);

  Graph load(RunId run, String conductor);

  /** Records a halt. Returns null if the job turns out to be done or skipped. */
  @Nullable Halt halt(RunId run, Halt halt);

  /** Records that the run's root conductor is ending, unless it finds more for it to do. */
  Ending close(RunId run, boolean cancelled);

  /** How the run ended, or null while its root conductor is open. */
  @Nullable Ending ending(RunId run);

  /** For use in a workflow. */
  static RunActivities stub() {
    return Workflow.newActivityStub(
        RunActivities.class,
        ActivityOptions.newBuilder()
            .setStartToCloseTimeout(Duration.ofSeconds(30))
            // Otherwise a write could land after the one that records the cancellation.
            .setCancellationType(ActivityCancellationType.WAIT_CANCELLATION_COMPLETED)
            .setRetryOptions(
                RetryOptions.newBuilder()
                    .setMaximumInterval(Duration.ofSeconds(30))
                    .setDoNotRetry(Refusal.class.getName())
                    .build())
            .build());
  }

  /** Turns a refusal by an activity back into a {@link Refusal}. */
  static <T> T orRefuse(Supplier<T> call) {
    try {
      return call.get();
    } catch (ActivityFailure failure) {
      CancellationScope.throwCanceled();
      throw new Refusal(Setback.of(failure).cause());
    }
  }
}
