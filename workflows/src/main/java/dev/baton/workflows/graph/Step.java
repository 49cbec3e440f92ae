package dev.baton.workflows.graph;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A node as its conductor sees it.
 *
 * @param state what the ledger held when the step was loaded
 * @param work null for a nested conductor, and for a job that is not to be done
 */
public record Step(
    String name,
    List<String> needs,
    @Nullable Instant notBefore,
    State state,
    @Nullable Work work) {

  /** Where a step stands. */
  public enum State {
    WAITING,
    RUNNING,
    /** Finished, or skipped by a person. */
    DONE,
    HALTED,
    /** Not done, and not part of what was asked. */
    LEFT_OUT
  }
}
