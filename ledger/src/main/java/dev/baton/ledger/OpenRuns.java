package dev.baton.ledger;

import dev.baton.workflows.RunId;
import io.temporal.api.enums.v1.WorkflowExecutionStatus;
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowNotFoundException;

/** Asks Temporal, which alone knows, whether a run's root conductor is open. */
public record OpenRuns(WorkflowClient temporal) {
  public boolean isOpen(RunId run) {
    try {
      return temporal.newUntypedWorkflowStub(run.toString()).describe().getStatus()
          == WorkflowExecutionStatus.WORKFLOW_EXECUTION_STATUS_RUNNING;
    } catch (WorkflowNotFoundException e) {
      return false;
    }
  }
}
