package dev.baton.starter.cli;

import dev.baton.definitions.Node;
import dev.baton.definitions.Pipeline;
import dev.baton.definitions.Times;
import dev.baton.definitions.slot.Timetable;
import dev.baton.definitions.spec.Kind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A pipeline as an indented list, in which each node comes after those it needs. */
final class TextPlan {
  private record Row(String name, List<String> facts) {}

  private final List<Row> rows = new ArrayList<>();

  private TextPlan() {}

  static List<String> lines(Pipeline pipeline) {
    TextPlan plan = new TextPlan();
    plan.add(pipeline.root(), "");
    Timetable timetable = pipeline.timetable();
    String schedule =
        timetable.schedule() == null ? "no schedule" : '"' + timetable.schedule() + '"';
    plan.rows.get(0).facts.set(0, schedule + " in " + timetable.zone());
    int width = plan.rows.stream().mapToInt(row -> row.name.length()).max().orElseThrow() + 2;
    return plan.rows.stream()
        .map(row -> row.name + " ".repeat(width - row.name.length()) + String.join("; ", row.facts))
        .toList();
  }

  /** What a node is, then what holds it back or makes it late, apart from its needs. */
  static List<String> facts(Node node) {
    List<String> facts = new ArrayList<>();
    facts.add(node instanceof Node.Job job ? Kind.of(job.spec()).key() : "conductor");
    Times times = node.times();
    addIfSet(facts, "notBefore", times.notBefore());
    addIfSet(facts, "startBy", times.startBy());
    addIfSet(facts, "cutoff", times.cutoff());
    if (node instanceof Node.Conductor conductor
        && conductor.parallelism() < conductor.nodes().size()) {
      facts.add(conductor.parallelism() + " at a time");
    }
    return facts;
  }

  private static void addIfSet(List<String> facts, String key, @Nullable Object value) {
    if (value != null) {
      facts.add(key + " " + value);
    }
  }

  private void add(Node node, String indent) {
    List<String> facts = facts(node);
    if (!node.needs().isEmpty()) {
      facts.add(1, "needs " + String.join(", ", node.needs()));
    }
    rows.add(new Row(indent + node.name(), facts));
    if (node instanceof Node.Conductor conductor) {
      List<Node> waiting = new ArrayList<>(conductor.nodes());
      Set<String> shown = new HashSet<>();
      while (!waiting.isEmpty()) {
        Node next =
            waiting.stream().filter(n -> shown.containsAll(n.needs())).findFirst().orElseThrow();
        waiting.removeIf(n -> n.name().equals(next.name()));
        shown.add(next.name());
        add(next, indent + "  ");
      }
    }
  }
}
