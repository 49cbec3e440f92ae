package dev.baton.starter.cli;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.ledger.RunRecord;
import dev.baton.starter.Started;
import dev.baton.starter.Starter;
import dev.baton.starter.status.Status;
import dev.baton.starter.status.StatusJson;
import dev.baton.workflows.Refusal;
import dev.baton.workflows.RunId;
import dev.baton.workflows.conductor.RootConductor;
import dev.baton.workflows.run.Ending;
import dev.baton.workflows.start.Request;
import dev.baton.workflows.start.RunPipeline;
import io.temporal.client.WorkflowException;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.springframework.dao.DataAccessException;

/** Starts a run and shows its progress. The run does not depend on this process in any way. */
final class Follower {
  private static final long FRAME_MILLIS = 250;
  private static final int FRAMES_BEFORE_HINT = 20;
  private static final Set<RunRecord.State> EXCUSED =
      Set.of(RunRecord.State.SKIPPED, RunRecord.State.SUPERSEDED);

  private final Connected command;
  private final boolean detach;
  private final Progress progress;
  private boolean toldOfLedger;
  private boolean announced;

  Follower(Connected command, boolean detach) {
    this.command = command;
    this.detach = detach;
    this.progress = Progress.of(command);
  }

  /** Returns the exit code. */
  int start(Request request) throws InterruptedException {
    Started started = new Starter(command.connections.temporal()).start(request);
    CompletableFuture<Started.End> end = inBackground(started::awaitEnd);
    CountDownLatch ended = new CountDownLatch(1);
    CompletableFuture<?> unused = end.whenComplete((result, failure) -> ended.countDown());
    CompletableFuture<Optional<RunId>> run = inBackground(() -> await(started::run, end));
    // That the run is open says nothing of this start, which may yet be refused.
    CompletableFuture<Optional<RunId>> taken =
        detach
            ? inBackground(() -> await(() -> run.join().filter(id -> took(id, started)), end))
            : CompletableFuture.completedFuture(Optional.empty());

    for (int frame = 1; !ended.await(FRAME_MILLIS, TimeUnit.MILLISECONDS); frame++) {
      Optional<RunId> known = run.getNow(Optional.empty());
      if (known.isEmpty() && frame == FRAMES_BEFORE_HINT) {
        command
            .err()
            .println("Waiting for a worker on the task queue " + RunPipeline.TASK_QUEUE + ".");
      }

      Optional<Status> open =
          known.flatMap(this::status).filter(s -> s.record().state() == RunRecord.State.RUNNING);
      if (known.isPresent() && !announced && (open.isPresent() || toldOfLedger)) {
        announce(known.get(), " Ctrl-C leaves it running.");
      }
      if (announced && known.isPresent() && taken.getNow(Optional.empty()).isPresent()) {
        return report(known, open, "running", known.get() + " is running.", 0);
      }
      open.ifPresent(progress::show);
    }
    return finish(end.join(), run);
  }

  private int finish(Started.End end, CompletableFuture<Optional<RunId>> run) {
    if (end.state() == Ending.State.REFUSED) {
      throw new Refusal(end.message());
    }
    Optional<RunId> known = run.join();
    if (!announced) {
      known.ifPresent(id -> announce(id, ""));
    }
    Optional<Status> status = known.flatMap(this::status);
    status.ifPresent(progress::showLast);
    int code = end.state() == Ending.State.SUCCEEDED ? 0 : Cli.FAILED;
    String state =
        status
            .map(s -> s.record().state())
            .filter(s -> code == 0 && EXCUSED.contains(s))
            .map(StatusJson::name)
            .orElse(StatusJson.name(end.state()));
    return report(known, status, state, end.message(), code);
  }

  private int report(
      Optional<RunId> run, Optional<Status> status, String state, String message, int code) {
    ObjectNode json = status.map(StatusJson::of).orElseGet(JsonNodeFactory.instance::objectNode);
    run.ifPresent(
        id -> json.put("run", id.toString()).put("pipeline", id.pipeline()).put("at", id.slot()));
    command.print(json.put("state", state).put("message", message), message);
    return code;
  }

  private void announce(RunId run, String hint) {
    announced = true;
    if (!command.json) {
      command
          .out()
          .printf(
              "Run %s.%s To rejoin it: baton run %s --at %s%n",
              run, hint, run.pipeline(), run.slot());
    }
  }

  private Optional<Status> status(RunId run) {
    try {
      return Status.read(command.connections.ledger(), run);
    } catch (Refusal | DataAccessException e) {
      if (!toldOfLedger) {
        toldOfLedger = true;
        command
            .err()
            .println(
                "No progress can be shown. "
                    + command.connections.explain(e).orElse(e.getMessage()));
      }
      return Optional.empty();
    }
  }

  private boolean took(RunId run, Started started) {
    return command
        .connections
        .temporal()
        .newWorkflowStub(RootConductor.class, run.toString())
        .took(started.workflow().getExecution().getWorkflowId());
  }

  /** Asks Temporal until it gives the run, or the start has ended. */
  private static Optional<RunId> await(Supplier<Optional<RunId>> query, CompletableFuture<?> end) {
    while (true) {
      boolean last = end.isDone();
      Optional<RunId> run;
      try {
        run = query.get();
      } catch (WorkflowException notYet) {
        run = Optional.empty();
      }
      if (run.isPresent() || last) {
        return run;
      }
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(50));
    }
  }

  private static <T> CompletableFuture<T> inBackground(Supplier<T> work) {
    return CompletableFuture.supplyAsync(
        work,
        task -> {
          Thread thread = new Thread(task, "follower");
          thread.setDaemon(true);
          thread.start();
        });
  }
}
