package dev.baton.workflows.conductor;

import dev.baton.workflows.graph.Graph;
import dev.baton.workflows.graph.Step;
import dev.baton.workflows.graph.Step.State;
import dev.baton.workflows.run.Halt;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** A conductor's live status, as the Markdown that the Temporal UI shows. */
final class Details {
  private static final int NAMES_SHOWN = 25;
  private static final List<State> ORDER =
      List.of(State.HALTED, State.RUNNING, State.WAITING, State.LEFT_OUT, State.DONE);

  private Details() {}

  static String of(Graph graph, Map<String, State> states, List<Halt> halts) {
    StringBuilder text = new StringBuilder();
    for (State state : ORDER) {
      List<Step> steps = graph.steps().stream().filter(s -> states.get(s.name()) == state).toList();
      if (!steps.isEmpty()) {
        text.append("**")
            .append(steps.size())
            .append(' ')
            .append(state.name().toLowerCase(Locale.ROOT).replace('_', ' '))
            .append("**: ")
            .append(
                steps.stream()
                    .limit(NAMES_SHOWN)
                    .map(s -> name(s, state))
                    .collect(Collectors.joining(", ")))
            .append(steps.size() > NAMES_SHOWN ? ", …\n\n" : "\n\n");
      }
    }
    halts.forEach(
        halt -> text.append("- ").append(code(halt.node() + ": " + halt.cause())).append('\n'));
    return text.toString();
  }

  private static String name(Step step, State state) {
    boolean timed = state == State.WAITING && step.notBefore() != null;
    return code(step.name()) + (timed ? " (not before " + step.notBefore() + ")" : "");
  }

  /** Inside a code span on one line, a cause cannot become markup. */
  private static String code(String text) {
    return "`" + text.replace('`', '\'').replace('\n', ' ').replace('\r', ' ') + "`";
  }
}
