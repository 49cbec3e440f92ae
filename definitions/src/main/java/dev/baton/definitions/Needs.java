package dev.baton.definitions;

import dev.baton.definitions.spec.Names;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Links the needs that are written, and checks them together with those that tables imply. */
final class Needs {
  /** In one conductor, whose graph must fit in one of Temporal's 2 MB payloads. */
  static final int MAX_NEEDS = 20_000;

  private final List<Draft> path = new ArrayList<>();
  private final Set<Draft> onPath = new HashSet<>();
  private final Set<Draft> visited = new HashSet<>();
  private final Set<Draft> reported = new HashSet<>();

  private Needs() {}

  static void link(List<Draft> nodes) {
    Map<String, Draft> byName = new LinkedHashMap<>();
    nodes.forEach(node -> byName.putIfAbsent(node.name, node));
    for (Draft node : nodes) {
      for (String name : node.writtenNeeds) {
        Draft needed = byName.get(name);
        if (needed != null && needed.parent == node.parent) {
          node.needs.put(needed, Optional.empty());
          continue;
        }
        String why =
            needed == null ? unknown(node, name, byName.keySet()) : notSibling(node, needed);
        node.place
            .context()
            .fault(
                node.place.at("needs", name).line(),
                node.name + " needs " + Names.quote(name) + why);
      }
    }
  }

  static void check(List<Draft> nodes) {
    for (Draft node : nodes) {
      int count = node.children.stream().mapToInt(child -> child.needs.size()).sum();
      if (count > MAX_NEEDS) {
        node.place.fault(
            "has %d needs among its nodes, past the limit of %d. Group those that are needed together under a conductor."
                .formatted(count, MAX_NEEDS));
      }
    }
    nodes.forEach(new Needs()::visit);
  }

  private static String unknown(Draft node, String name, Set<String> all) {
    List<String> siblings =
        node.upwards().get(1).children.stream().filter(n -> n != node).map(n -> n.name).toList();
    List<String> others = all.stream().filter(other -> !other.equals(node.name)).toList();
    return ", which does not exist. "
        + Names.suggest(name, siblings, Names.suggest(name, others, "Name one of its siblings."));
  }

  private static String notSibling(Draft node, Draft needed) {
    if (node.upwards().contains(needed) || needed.upwards().contains(node)) {
      return ", but one is inside the other. A node can need only its siblings.";
    }
    return ", which is not its sibling. Give %s needs: [%s] instead."
        .formatted(node.sideFacing(needed).name, needed.sideFacing(node).name);
  }

  private void visit(Draft node) {
    if (onPath.contains(node)) {
      report(List.copyOf(path.subList(path.indexOf(node), path.size())));
    } else if (visited.add(node)) {
      path.add(node);
      onPath.add(node);
      node.needs.keySet().forEach(this::visit);
      onPath.remove(node);
      path.remove(path.size() - 1);
    }
  }

  /** One wrong need can close many cycles, so those that share a node are told once. */
  private void report(List<Draft> cycle) {
    if (!Collections.disjoint(reported, cycle)) {
      return;
    }
    reported.addAll(cycle);
    Draft first = cycle.get(0);
    StringBuilder ring = new StringBuilder(first.name);
    StringBuilder reasons = new StringBuilder();
    for (int i = 0; i < cycle.size(); i++) {
      Draft from = cycle.get(i);
      Draft to = cycle.get((i + 1) % cycle.size());
      ring.append(" -> ").append(to.name);
      Mention table = from.needs.getOrDefault(to, Optional.empty()).orElse(null);
      if (table != null) {
        reasons.append(
            " %s needs %s because %s (%s:%d)."
                .formatted(from.name, to.name, table.reads(), table.file(), table.line()));
      }
    }
    first
        .place
        .context()
        .fault(
            first.place.at("needs").line(),
            "These needs form a cycle: "
                + ring
                + "."
                + reasons
                + " Remove one of them, or move a job.");
  }
}
