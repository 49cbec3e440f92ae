package dev.baton.workflows.conductor;

import dev.baton.workflows.Durations;
import dev.baton.workflows.RunId;
import dev.baton.workflows.graph.Step;
import dev.baton.workflows.graph.Step.State;
import dev.baton.workflows.graph.Work;
import dev.baton.workflows.job.Setback;
import dev.baton.workflows.run.Halt;
import dev.baton.workflows.run.RunActivities;
import io.temporal.workflow.Async;
import io.temporal.workflow.CancellationScope;
import io.temporal.workflow.Promise;
import io.temporal.workflow.Workflow;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A step from its start until it is done or halted. Temporal retries ordinary errors. This adds
 * what its retry options cannot: more time after a timeout, and a free try after a crash.
 */
final class Turn {
  /** Bounds the tries of a job that itself kills its workers. */
  private static final int INTERRUPTIONS = 5;

  /** How a turn ended. {@code WAITING} means that a start came meanwhile, and it gets another. */
  record End(State state, List<Halt> halts) {
    static final End DONE = new End(State.DONE, List.of());
    static final End AGAIN = new End(State.WAITING, List.of());
  }

  private enum Phase {
    WORKING,
    PAUSING,
    HALTING
  }

  private final RunId run;
  private final Step step;
  private final int startedAtWake;
  private final long startedAtMillis = Workflow.currentTimeMillis();
  private int wake;
  private int doublings;
  private int interruptions;
  private boolean doneElsewhere;
  private Phase phase = Phase.WORKING;
  private Promise<?> pending = Workflow.newPromise();
  private CancellationScope scope = CancellationScope.current();
  private @Nullable Conductor child;

  Turn(RunId run, Step step, int wake) {
    this.run = run;
    this.step = step;
    this.startedAtWake = wake;
    this.wake = wake;
    work();
  }

  String name() {
    return step.name();
  }

  boolean canMove() {
    return pending.isCompleted();
  }

  void wake(int wake) {
    this.wake = wake;
    if (child != null && !canMove()) {
      // If the child has just closed, its outcome shows that it missed this.
      Promise<Void> unused = Async.procedure(child::wake, wake);
    }
  }

  /** The ledger has the step as done or skipped, so a job that still runs is stopped. */
  void doneElsewhere() {
    doneElsewhere = true;
    if (step.work() != null) {
      scope.cancel();
    }
  }

  /** Acts on what has just completed. Returns the end, unless the turn goes on. */
  Optional<End> move() {
    RuntimeException failure = pending.getFailure();
    if (doneElsewhere) {
      return Optional.of(End.DONE);
    }
    if (phase == Phase.PAUSING) {
      work();
      return Optional.empty();
    }
    if (phase == Phase.HALTING) {
      return Optional.of(pending.get() instanceof Halt halt ? halted(List.of(halt)) : End.DONE);
    }
    if (failure != null) {
      return recover(Setback.of(failure));
    }
    if (pending.get() instanceof Conductor.Outcome outcome) {
      State state = outcome.halts().isEmpty() ? State.DONE : State.HALTED;
      return Optional.of(outcome.wake() < wake ? End.AGAIN : new End(state, outcome.halts()));
    }
    return Optional.of(End.DONE);
  }

  private End halted(List<Halt> halts) {
    return startedAtWake < wake ? End.AGAIN : new End(State.HALTED, halts);
  }

  private Optional<End> recover(Setback setback) {
    Work work = step.work();
    boolean timedOut = setback.type() == Setback.Type.TIMED_OUT && work != null;
    boolean waiting = setback.type() == Setback.Type.WAITING;
    child = null;
    if (timedOut && work != null && doublings < work.retry().doublings()) {
      doublings++;
      work();
    } else if (setback.type() == Setback.Type.INTERRUPTED && interruptions < INTERRUPTIONS) {
      begin(Phase.PAUSING, () -> Workflow.newTimer(Duration.ofSeconds(1L << interruptions++)));
    } else if (waiting && work != null && pauseMillis(work) > 0) {
      begin(Phase.PAUSING, () -> Workflow.newTimer(Duration.ofMillis(pauseMillis(work))));
    } else if (startedAtWake < wake) {
      return Optional.of(End.AGAIN);
    } else {
      String limit = (timedOut || waiting) && work != null ? " " + limits(work) : "";
      Halt halt = new Halt(name(), setback.cause() + limit);
      RunActivities runs = RunActivities.stub();
      begin(Phase.HALTING, () -> Async.function(runs::halt, run, halt));
    }
    return Optional.empty();
  }

  /** Until the next look, of which the last is at the timeout. */
  private long pauseMillis(Work work) {
    long timeout = work.timeout().toMillis();
    long left = startedAtMillis + timeout - Workflow.currentTimeMillis();
    return Math.min(left, work.betweenLooks().toMillis());
  }

  private String limits(Work work) {
    String last = doublings == 0 ? "" : ", and its last try had " + Durations.text(timeLimit(work));
    return "Its timeout is " + Durations.text(work.timeout()) + last + ".";
  }

  private Duration timeLimit(Work work) {
    return work.timeout().multipliedBy(1L << doublings);
  }

  private void work() {
    Work work = step.work();
    begin(
        Phase.WORKING,
        () -> {
          if (work != null) {
            return Launch.job(run, name(), work, timeLimit(work));
          }
          child = Launch.conductor(run, name());
          return Async.function(child::conduct, run, name(), wake);
        });
  }

  private void begin(Phase next, Supplier<Promise<?>> action) {
    phase = next;
    scope = Workflow.newCancellationScope(() -> pending = action.get());
    scope.run();
  }
}
