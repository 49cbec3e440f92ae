package dev.baton.workflows.job;

import dev.baton.workflows.graph.Work;
import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;

/** One attempt at a job whose work is spread over workers, such as an export. */
@WorkflowInterface
public interface ShardedJob {
  /** Returns the job's one-line summary. */
  @WorkflowMethod
  String run(JobCall call, Work work);
}
