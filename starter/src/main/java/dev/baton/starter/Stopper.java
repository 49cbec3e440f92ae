package dev.baton.starter;

import dev.baton.definitions.slot.Run;
import dev.baton.ledger.Ledger;
import dev.baton.ledger.OpenRuns;
import dev.baton.ledger.RunRecord;
import dev.baton.ledger.Signature;
import dev.baton.workflows.Refusal;
import dev.baton.workflows.RunId;
import dev.baton.workflows.run.Ending;
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowNotFoundException;
import java.time.Duration;
import java.util.Optional;

/** Cancels and abandons runs. */
public record Stopper(Ledger ledger, WorkflowClient temporal) {
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  /** Cancels the run, and waits for its jobs to stop. Returns false if it was not open. */
  public boolean cancel(RunId run, Signature signature) throws InterruptedException {
    OpenRuns open = new OpenRuns(temporal);
    Optional<RunRecord> before = ledger.runs().find(run);
    if (!open.isOpen(run)) {
      before.ifPresent(
          r -> ledger.runs().close(r, RunRecord.State.HALTED, Ending.cutShort(run).message()));
      return false;
    }
    try {
      temporal.newUntypedWorkflowStub(run.toString()).cancel(signature.toString());
    } catch (WorkflowNotFoundException justClosed) {
      return false;
    }
    ledger.steering().record("cancel", run.toString(), signature);
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (open.isOpen(run)) {
      if (System.nanoTime() - deadline > 0) {
        throw new Refusal(
            run
                + " was told to cancel, but is still open after a minute. It closes once a worker is up.");
      }
      Thread.sleep(100);
    }
    return true;
  }

  public void abandon(Run run, Signature signature) {
    RunId id = run.id();
    if (new OpenRuns(temporal).isOpen(id)) {
      throw new Refusal(
          "%s is open. Cancel it first: baton cancel %s --at %s"
              .formatted(id, id.pipeline(), id.slot()));
    }
    ledger.steering().abandon(run, signature);
  }
}
