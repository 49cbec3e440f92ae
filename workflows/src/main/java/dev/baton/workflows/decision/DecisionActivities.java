package dev.baton.workflows.decision;

import io.temporal.activity.ActivityInterface;

/** The worker's side of a decision. */
@ActivityInterface
public interface DecisionActivities {
  Decided carryOut(Decision decision);
}
