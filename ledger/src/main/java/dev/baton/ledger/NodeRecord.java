package dev.baton.ledger;

import dev.baton.workflows.graph.Work;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A job or a conductor of one run, as the ledger has it.
 *
 * @param ancestors the conductors above it, the root first
 * @param work null for a conductor
 * @param state a job's own; for a conductor ask {@link Tree#state}
 * @param cause why it is retrying, halted, skipped or off
 * @param attempts how many were made, in all generations
 * @param output null unless the job is done
 */
public record NodeRecord(
    String name,
    List<String> ancestors,
    List<String> needs,
    @Nullable Instant notBefore,
    @Nullable Instant startBy,
    @Nullable Instant cutoff,
    int parallelism,
    @Nullable Work work,
    State state,
    @Nullable String cause,
    int attempts,
    @Nullable Instant startedAt,
    @Nullable Instant endedAt,
    @Nullable Output output) {

  /** Where a node stands. */
  public enum State {
    WAITING,
    /** Not done, and not part of what {@code only} asked for. */
    LEFT_OUT,
    RUNNING,
    RETRYING,
    HALTED,
    DONE,
    SKIPPED,
    /** Left out because a flag was off. The next start reads the flag again. */
    OFF;

    /** Whether its conductor is through with it. */
    public boolean finished() {
      return this == DONE || this == SKIPPED || this == OFF;
    }
  }

  public boolean isJob() {
    return work != null;
  }

  public NodeRecord withState(State state) {
    return new NodeRecord(
        name,
        ancestors,
        needs,
        notBefore,
        startBy,
        cutoff,
        parallelism,
        work,
        state,
        cause,
        attempts,
        startedAt,
        endedAt,
        output);
  }

  /** Its conductor's name; empty for the root. */
  public String parent() {
    return ancestors.isEmpty() ? "" : ancestors.get(ancestors.size() - 1);
  }
}
