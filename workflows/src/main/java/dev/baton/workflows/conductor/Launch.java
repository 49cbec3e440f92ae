package dev.baton.workflows.conductor;

import dev.baton.workflows.RunId;
import dev.baton.workflows.graph.Work;
import dev.baton.workflows.job.JobCall;
import dev.baton.workflows.job.JobOptions;
import dev.baton.workflows.job.ShardedJob;
import io.temporal.workflow.Async;
import io.temporal.workflow.ChildWorkflowOptions;
import io.temporal.workflow.Promise;
import io.temporal.workflow.Workflow;
import java.time.Duration;

/** Makes the activities and child workflows of steps, named as the Temporal UI should show them. */
final class Launch {
  private Launch() {}

  static Promise<String> job(RunId run, String job, Work work, Duration timeLimit) {
    JobCall call = new JobCall(run, job, work.generation(), timeLimit);
    String summary =
        "`" + job + "`" + (work.generation() > 1 ? ", generation " + work.generation() : "");
    if (work.sharded()) {
      ShardedJob child =
          Workflow.newChildWorkflowStub(
              ShardedJob.class, child(run, job, work.kind() + " " + summary));
      return Async.function(child::run, call, work);
    }
    return Workflow.newUntypedActivityStub(
            JobOptions.of(timeLimit, work.retry()).setSummary(summary).build())
        .executeAsync(work.kind(), String.class, call);
  }

  static Conductor conductor(RunId run, String node) {
    return Workflow.newChildWorkflowStub(Conductor.class, child(run, node, "`" + node + "`"));
  }

  private static ChildWorkflowOptions child(RunId run, String node, String summary) {
    return ChildWorkflowOptions.newBuilder()
        .setWorkflowId(run.child(node))
        .setStaticSummary(summary)
        .build();
  }
}
