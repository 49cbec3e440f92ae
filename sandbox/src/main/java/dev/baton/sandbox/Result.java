package dev.baton.sandbox;

import dev.baton.ledger.Output;
import dev.baton.ledger.Tree;
import dev.baton.workflows.RunId;
import dev.baton.workflows.run.Ending;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How a start ended, and the run's nodes at that moment.
 *
 * @param run null if the input named no run
 */
public record Result(@Nullable RunId run, Ending.State state, String message, Tree tree) {
  public Output output(String job) {
    return Objects.requireNonNull(tree.node(job).output(), () -> job + " is not done. " + message);
  }
}
