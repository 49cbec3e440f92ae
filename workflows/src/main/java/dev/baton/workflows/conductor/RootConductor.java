package dev.baton.workflows.conductor;

import dev.baton.workflows.run.Ending;
import dev.baton.workflows.run.Start;
import io.temporal.workflow.QueryMethod;
import io.temporal.workflow.SignalMethod;
import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;

/**
 * A run's top conductor. Its workflow id is the run's id, so Temporal allows one at a time, and it
 * alone applies requests to the ledger.
 */
@WorkflowInterface
public interface RootConductor {
  String TYPE = "RootConductor";

  @WorkflowMethod
  Ending conduct(Start start);

  /**
   * Takes the current specs, reloads the states and restarts halted jobs.
   *
   * @param replyTo the id of the workflow to tell how the run ends
   */
  @SignalMethod
  void wake(String replyTo);

  /** Whether the start with that workflow id has opened or joined the run, so is not refused. */
  @QueryMethod
  boolean took(String start);
}
