package dev.baton.workflows.conductor;

import dev.baton.workflows.Refusal;
import dev.baton.workflows.RunId;
import dev.baton.workflows.run.Ending;
import dev.baton.workflows.run.RunActivities;
import dev.baton.workflows.run.Start;
import io.temporal.failure.CanceledFailure;
import io.temporal.failure.TemporalFailure;
import io.temporal.workflow.Async;
import io.temporal.workflow.CancellationScope;
import io.temporal.workflow.Promise;
import io.temporal.workflow.Workflow;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Opens a run, conducts it, and tells every start that joined how it ended. */
public final class RootConductorWorkflow implements RootConductor {
  private final RunActivities runs = RunActivities.stub();

  /** Starts that asked to join, and have had no answer. */
  private final List<String> knocking = new ArrayList<>();

  private final List<String> joined = new ArrayList<>();
  private @Nullable String opener;

  @Override
  public Ending conduct(Start start) {
    RunId run = start.run();
    Loop loop = new Loop(run, run.pipeline(), 0);
    try {
      ask(() -> runs.open(start));
      opener = Workflow.getInfo().getParentWorkflowId().orElse(null);
      return conduct(run, loop).orThrow();
    } catch (Refusal refusal) {
      turnAway(run);
      throw Ending.refusal(refusal);
    } catch (TemporalFailure failure) {
      if (!CancellationScope.current().isCancelRequested()) {
        throw failure;
      }
      Workflow.newDetachedCancellationScope(
              () -> {
                loop.awaitCancelled();
                tell(joined, runs.close(run, true));
                turnAway(run);
              })
          .run();
      throw new CanceledFailure(run + " was cancelled.");
    }
  }

  private Ending conduct(RunId run, Loop loop) {
    int wake = 0;
    Ending ending = null;
    // No blocking call lies between the last look at `knocking` and the return, and Temporal does
    // not close a workflow over an unseen signal. So no start is left without an answer.
    while (ending == null || !knocking.isEmpty()) {
      if (!knocking.isEmpty() && admit(run)) {
        loop.wake(++wake);
        ending = null;
      }
      if (ending == null && loop.runUnless(() -> !knocking.isEmpty())) {
        ending = runs.close(run, false);
        if (ending.state() == Ending.State.AGAIN) {
          loop.wake(++wake);
          ending = null;
        } else {
          tell(joined, ending);
        }
      }
    }
    return ending;
  }

  /** Lets in all the starts that knock, or refuses them all. */
  private boolean admit(RunId run) {
    List<String> starts = new ArrayList<>(knocking);
    try {
      ask(() -> runs.rejoin(run));
    } catch (Refusal refusal) {
      knocking.subList(0, starts.size()).clear();
      tell(starts, new Ending(run, Ending.State.REFUSED, String.valueOf(refusal.getMessage())));
      return false;
    }
    knocking.subList(0, starts.size()).clear();
    joined.addAll(starts);
    return true;
  }

  private static void ask(Runnable activity) {
    RunActivities.orRefuse(
        () -> {
          activity.run();
          return true;
        });
  }

  private void turnAway(RunId run) {
    while (!knocking.isEmpty()) {
      tell(knocking, Ending.again(run));
    }
  }

  /** Tells the starts, and empties the list. One that has gone away needs no answer. */
  private static void tell(List<String> starts, Ending ending) {
    List<Promise<Void>> signals =
        starts.stream()
            .filter(Objects::nonNull)
            .map(Workflow::newUntypedExternalWorkflowStub)
            .map(start -> Async.procedure(() -> start.signal(Ending.SIGNAL, ending)))
            .toList();
    starts.clear();
    signals.forEach(Promise::getFailure);
  }

  @Override
  public void wake(String replyTo) {
    knocking.add(replyTo);
  }

  @Override
  public boolean took(String start) {
    return start.equals(opener) || joined.contains(start);
  }
}
