package dev.baton.workflows.conductor;

import dev.baton.workflows.RunId;
import io.temporal.failure.TemporalFailure;
import io.temporal.workflow.CancellationScope;
import io.temporal.workflow.Workflow;

/** Conducts the nodes of one nested conductor. */
public final class ConductorWorkflow implements Conductor {
  private int latestWake;

  @Override
  public Outcome conduct(RunId run, String node, int wake) {
    Loop loop = new Loop(run, node, wake);
    try {
      while (!loop.runUnless(() -> latestWake > loop.lastWake())) {
        loop.wake(latestWake);
      }
      return new Outcome(loop.halts(), loop.lastWake());
    } catch (TemporalFailure failure) {
      if (CancellationScope.current().isCancelRequested()) {
        Workflow.newDetachedCancellationScope(loop::awaitCancelled).run();
      }
      throw failure;
    }
  }

  @Override
  public void wake(int wake) {
    latestWake = Math.max(latestWake, wake);
  }
}
