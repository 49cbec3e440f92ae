package dev.baton.workflows.decision;

import dev.baton.workflows.job.Setback;
import io.temporal.activity.ActivityOptions;
import io.temporal.common.RetryOptions;
import io.temporal.failure.ActivityFailure;
import io.temporal.workflow.Workflow;
import java.time.Duration;
import java.util.List;

/** One activity, tried once: a repeat could apply "not delivered" to a later attempt. */
public final class DecideWorkflow implements Decide {
  @Override
  public Decided decide(Decision decision) {
    var options =
        ActivityOptions.newBuilder()
            .setScheduleToCloseTimeout(decision.action().limit())
            .setHeartbeatTimeout(Duration.ofMinutes(1))
            .setRetryOptions(RetryOptions.newBuilder().setMaximumAttempts(1).build());
    try {
      return Workflow.newActivityStub(DecisionActivities.class, options.build()).carryOut(decision);
    } catch (ActivityFailure failure) {
      return new Decided(
          Decided.Result.FAILED,
          Setback.of(failure).cause() + " Look at what was recorded before you type it again.",
          List.of());
    }
  }
}
