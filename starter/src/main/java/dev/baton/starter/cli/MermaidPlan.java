package dev.baton.starter.cli;

import dev.baton.definitions.Node;
import dev.baton.definitions.Pipeline;
import java.util.ArrayList;
import java.util.List;

/** A pipeline as a Mermaid flowchart: a box for each conductor, and an arrow for each need. */
final class MermaidPlan {
  private MermaidPlan() {}

  static List<String> lines(Pipeline pipeline) {
    List<String> lines = new ArrayList<>(List.of("flowchart LR"));
    add(pipeline.root(), "  ", lines);
    return lines;
  }

  private static void add(Node node, String indent, List<String> lines) {
    List<String> facts = TextPlan.facts(node);
    if (!(node instanceof Node.Conductor conductor)) {
      lines.add(indent + box(node, "<br>" + String.join("; ", facts)));
      return;
    }
    String limits = String.join("; ", facts.subList(1, facts.size()));
    lines.add(indent + "subgraph " + box(node, limits.isEmpty() ? "" : " (" + limits + ")"));
    conductor.nodes().forEach(member -> add(member, indent + "  ", lines));
    for (Node member : conductor.nodes()) {
      member
          .needs()
          .forEach(need -> lines.add(indent + "  " + id(need) + " --> " + id(member.name())));
    }
    lines.add(indent + "end");
  }

  private static String box(Node node, String facts) {
    return id(node.name()) + "[\"" + node.name() + facts + "\"]";
  }

  /** A node may be called "end" or "class", which are words of Mermaid's. */
  private static String id(String name) {
    return "n_" + name.replace('-', '_');
  }
}
