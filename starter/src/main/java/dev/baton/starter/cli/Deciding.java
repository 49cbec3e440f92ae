package dev.baton.starter.cli;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.ledger.Signature;
import dev.baton.starter.Starter;
import dev.baton.workflows.Refusal;
import dev.baton.workflows.RunId;
import dev.baton.workflows.decision.Decide;
import dev.baton.workflows.decision.Decided;
import dev.baton.workflows.decision.Decision;
import dev.baton.workflows.start.Request;
import dev.baton.workflows.start.RunPipeline;
import io.temporal.client.WorkflowFailedException;
import io.temporal.client.WorkflowOptions;
import io.temporal.client.WorkflowStub;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine.Mixin;

/** A command that has a worker carry out a decision, and then starts what had halted for it. */
@SuppressWarnings("NullAway.Init") // picocli fills the field.
abstract class Deciding extends Connected {
  private static final int SECONDS_BEFORE_HINT = 10;

  @Mixin Signer signer;

  /** Returns the exit code. With {@code detach} it does not follow a run that it starts. */
  final int decide(Decision.Action action, String subject, String reason, boolean detach)
      throws InterruptedException {
    Signature signature = signer.sign(reason);
    Decided decided = await(new Decision(action, subject, signature.person(), signature.reason()));
    if (decided.result() == Decided.Result.REFUSED) {
      throw new Refusal(decided.message());
    }
    boolean done = decided.result() == Decided.Result.DONE;
    List<RunId> halted = decided.halted();
    if (halted.isEmpty() || !json) {
      ObjectNode answer = JsonNodeFactory.instance.objectNode();
      print(
          answer.put("state", done ? "done" : "error").put("message", decided.message()),
          decided.message());
    }
    if (halted.isEmpty()) {
      return done ? 0 : Cli.FAILED;
    }
    for (RunId earlier : halted.subList(0, halted.size() - 1)) {
      new Starter(connections.temporal()).start(Request.toRecover(earlier));
      err().println("Started " + earlier + " again too.");
    }
    return new Follower(this, detach).start(Request.toRecover(halted.get(halted.size() - 1)));
  }

  private Decided await(Decision decision) {
    WorkflowStub stub =
        connections
            .temporal()
            .newUntypedWorkflowStub(
                Decide.TYPE,
                WorkflowOptions.newBuilder()
                    .setWorkflowId("decide/" + UUID.randomUUID())
                    .setTaskQueue(RunPipeline.TASK_QUEUE)
                    .setWorkflowExecutionTimeout(decision.action().limit())
                    .build());
    stub.start(decision);
    var hint =
        CompletableFuture.runAsync(
            () ->
                err().println("Waiting for a worker to finish this. Ctrl-C does not take it back."),
            CompletableFuture.delayedExecutor(SECONDS_BEFORE_HINT, TimeUnit.SECONDS));
    try {
      return stub.getResult(Decided.class);
    } catch (WorkflowFailedException lapsed) {
      return new Decided(
          Decided.Result.FAILED,
          "No worker finished this in time. Check that one runs, and look at what was recorded before you type it again.",
          List.of());
    } finally {
      hint.cancel(false);
    }
  }
}
