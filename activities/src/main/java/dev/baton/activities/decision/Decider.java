package dev.baton.activities.decision;

import dev.baton.workflows.decision.Decided;
import dev.baton.workflows.decision.Decision;
import java.util.Set;

/** A bean that takes some kinds of decision. */
public interface Decider {
  Set<Decision.Action> actions();

  /**
   * Runs once for each command that is typed.
   *
   * @throws dev.baton.workflows.Refusal or a {@code JobFailure}, with words for the person
   */
  Decided decide(Decision decision);
}
