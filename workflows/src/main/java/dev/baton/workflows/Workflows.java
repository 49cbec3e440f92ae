package dev.baton.workflows;

import dev.baton.workflows.conductor.ConductorWorkflow;
import dev.baton.workflows.conductor.RootConductorWorkflow;
import dev.baton.workflows.decision.DecideWorkflow;
import dev.baton.workflows.job.ShardedJobWorkflow;
import dev.baton.workflows.start.RunPipelineWorkflow;

/** Every workflow type, for a worker or a replay. */
public final class Workflows {
  private Workflows() {}

  public static Class<?>[] all() {
    return new Class<?>[] {
      RunPipelineWorkflow.class,
      DecideWorkflow.class,
      RootConductorWorkflow.class,
      ConductorWorkflow.class,
      ShardedJobWorkflow.class
    };
  }
}
