package dev.baton.workflows.conductor;

import dev.baton.workflows.RunId;
import dev.baton.workflows.run.Halt;
import io.temporal.workflow.SignalMethod;
import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;
import java.util.List;

/** A nested conductor, with the workflow id {@code <run>/<node>}. */
@WorkflowInterface
public interface Conductor {
  /**
   * Returns when nothing more can move.
   *
   * @param wake how many times the run has been woken
   */
  @WorkflowMethod
  Outcome conduct(RunId run, String node, int wake);

  @SignalMethod
  void wake(int wake);

  /**
   * What a conductor leaves.
   *
   * @param wake the last wake that it acted on; its parent starts it again if it missed one
   */
  record Outcome(List<Halt> halts, int wake) {}
}
