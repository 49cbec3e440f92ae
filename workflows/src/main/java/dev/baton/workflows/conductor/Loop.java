package dev.baton.workflows.conductor;

import dev.baton.workflows.RunId;
import dev.baton.workflows.graph.Graph;
import dev.baton.workflows.graph.Step;
import dev.baton.workflows.graph.Step.State;
import dev.baton.workflows.run.Halt;
import dev.baton.workflows.run.RunActivities;
import io.temporal.workflow.CancellationScope;
import io.temporal.workflow.Workflow;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;

/**
 * The loop of any conductor: start what the graph says, wait for something to end, and again. It
 * uses one workflow thread however many steps run.
 */
final class Loop {
  /** Keeps results and failure messages small. The ledger has every halt. */
  private static final int HALTS_REPORTED = 20;

  private final RunActivities runs = RunActivities.stub();
  private final RunId run;
  private final String conductor;
  private final Map<String, State> states = new LinkedHashMap<>();
  private final Map<String, Turn> turns = new LinkedHashMap<>();
  private final Map<String, List<Halt>> halts = new LinkedHashMap<>();
  private final Alarm alarm = new Alarm();
  private Graph graph = new Graph(List.of(), 0);
  private boolean stale = true;
  private int wake;

  Loop(RunId run, String conductor, int wake) {
    this.run = run;
    this.conductor = conductor;
    this.wake = wake;
  }

  int lastWake() {
    return wake;
  }

  void wake(int wake) {
    this.wake = wake;
    stale = true;
    turns.values().forEach(turn -> turn.wake(wake));
  }

  /** Returns true when nothing more can move, or false as soon as the condition holds. */
  boolean runUnless(BooleanSupplier called) {
    while (!called.getAsBoolean()) {
      if (stale) {
        reload();
      }
      CancellationScope.throwCanceled();
      collect();
      Graph.Next next = graph.next(states, Instant.ofEpochMilli(Workflow.currentTimeMillis()));
      for (Step step : next.start()) {
        states.put(step.name(), State.RUNNING);
        turns.put(step.name(), new Turn(run, step, wake));
      }
      alarm.set(next.lookAgainAt());
      Workflow.setCurrentDetails(Details.of(graph, states, halts()));
      if (turns.isEmpty() && next.lookAgainAt() == null) {
        return true;
      }
      Workflow.await(
          () ->
              called.getAsBoolean()
                  || alarm.rang()
                  || turns.values().stream().anyMatch(Turn::canMove));
    }
    return false;
  }

  List<Halt> halts() {
    return halts.values().stream().flatMap(List::stream).limit(HALTS_REPORTED).toList();
  }

  /** Waits until every step of a cancelled conductor has stopped. */
  void awaitCancelled() {
    Workflow.await(() -> turns.values().stream().allMatch(Turn::canMove));
  }

  private void reload() {
    graph = runs.load(run, conductor);
    stale = false;
    halts.clear();
    for (Step step : graph.steps()) {
      Turn turn = turns.get(step.name());
      if (turn == null) {
        states.put(step.name(), step.state());
      } else if (step.state() == State.DONE) {
        turn.doneElsewhere();
      }
    }
  }

  private void collect() {
    for (Turn turn : List.copyOf(turns.values())) {
      if (turn.canMove()) {
        turn.move()
            .ifPresent(
                end -> {
                  turns.remove(turn.name());
                  states.put(turn.name(), end.state());
                  halts.put(turn.name(), end.halts());
                });
      }
    }
  }
}
