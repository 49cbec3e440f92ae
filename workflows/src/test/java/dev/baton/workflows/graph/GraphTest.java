package dev.baton.workflows.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.workflows.graph.Step.State;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class GraphTest {
  private static final Instant NOON = Instant.parse("2027-01-04T12:00:00Z");

  @Test
  void aStepStartsAtItsNotBeforeAndNotAMillisecondEarlier() {
    Graph graph = new Graph(List.of(step("a", NOON)), 5);
    Map<String, State> waiting = Map.of("a", State.WAITING);

    assertThat(graph.next(waiting, NOON.minusMillis(1))).isEqualTo(new Graph.Next(List.of(), NOON));
    assertThat(graph.next(waiting, NOON)).isEqualTo(new Graph.Next(graph.steps(), null));
  }

  @Test
  void aStepThatWaitsForItsTimeTakesNoPlaceFromOthers() {
    Graph graph =
        new Graph(
            List.of(
                step("late", NOON.plusSeconds(9)),
                step("soon", NOON.plusSeconds(1)),
                step("a", null),
                step("b", null)),
            1);

    Graph.Next next =
        graph.next(
            Map.of(
                "late",
                State.WAITING,
                "soon",
                State.WAITING,
                "a",
                State.WAITING,
                "b",
                State.WAITING),
            NOON);

    assertThat(next.start()).map(Step::name).containsExactly("a");
    assertThat(next.lookAgainAt()).isEqualTo(NOON.plusSeconds(1));
  }

  @Test
  void nothingWaitsForTheTimeOfAStepWhoseNeedHalted() {
    Graph graph = new Graph(List.of(step("a", null), step("b", NOON.plusSeconds(9), "a")), 5);

    assertThat(graph.next(Map.of("a", State.HALTED, "b", State.WAITING), NOON))
        .isEqualTo(new Graph.Next(List.of(), null));
  }

  private static Step step(String name, Instant notBefore, String... needs) {
    return new Step(name, List.of(needs), notBefore, State.WAITING, null);
  }
}
