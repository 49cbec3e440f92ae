package dev.baton.starter;

import dev.baton.workflows.RunId;
import dev.baton.workflows.run.Ending;
import io.temporal.client.WorkflowFailedException;
import io.temporal.client.WorkflowStub;
import io.temporal.failure.ApplicationFailure;
import java.util.Optional;

/** A {@code RunPipeline} workflow that has been started. */
public record Started(WorkflowStub workflow) {

  /** How the start ended. */
  public record End(Ending.State state, String message) {}

  /** The run that it starts or joins. Empty until a worker has found it, or if there is none. */
  public Optional<RunId> run() {
    return Optional.ofNullable(workflow.query("run", RunId.class));
  }

  public End awaitEnd() {
    try {
      Ending ending = workflow.getResult(Ending.class);
      return new End(ending.state(), ending.message());
    } catch (WorkflowFailedException e) {
      if (e.getCause() instanceof ApplicationFailure failure) {
        Ending.State state =
            Ending.isOne(failure) ? Ending.State.valueOf(failure.getType()) : Ending.State.HALTED;
        return new End(state, failure.getOriginalMessage());
      }
      return new End(
          Ending.State.CANCELLED,
          "This start was stopped in Temporal. `baton status` shows the run.");
    }
  }
}
