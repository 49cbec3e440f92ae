package dev.baton.workflows.decision;

import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;

/** Carries one decision to a worker. */
@WorkflowInterface
public interface Decide {
  String TYPE = "Decide";

  @WorkflowMethod
  Decided decide(Decision decision);
}
