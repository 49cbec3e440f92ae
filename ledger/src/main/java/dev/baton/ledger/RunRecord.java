package dev.baton.ledger;

import dev.baton.definitions.slot.Run;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A run as the ledger has it.
 *
 * @param message how it last ended; empty while it runs
 * @param request the id of the request that last opened it
 * @param backfill whether a person made that request when a later slot was already due
 * @param polls whether its pipeline then had {@code catchUp: latest}
 */
public record RunRecord(
    Run run,
    State state,
    String message,
    @Nullable String request,
    boolean backfill,
    boolean polls,
    @Nullable Instant openedAt,
    @Nullable Instant closedAt) {

  /** Where a run stands. */
  public enum State {
    RUNNING,
    SUCCEEDED,
    /** What {@code only} asked for is done, and other jobs are not. */
    PARTIAL,
    HALTED,
    CANCELLED,
    /** Closed for good by a person. */
    ABANDONED,
    /** Not run, because its calendar is closed on its business date. */
    SKIPPED,
    /** A poll that failed or never ran, and that a later success made up for. */
    SUPERSEDED
  }
}
