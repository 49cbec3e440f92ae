package dev.baton.ledger;

import dev.baton.definitions.spec.Names;
import dev.baton.ledger.NodeRecord.State;
import dev.baton.workflows.Refusal;
import dev.baton.workflows.graph.Graph;
import dev.baton.workflows.graph.Step;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** The nodes of a run, or of one of its conductors, and what follows from their needs. */
public final class Tree {
  private final Map<String, NodeRecord> nodes = new LinkedHashMap<>();
  private final Map<String, List<NodeRecord>> children = new HashMap<>();

  /** Each node must come after its conductor and its needs. */
  public Tree(List<NodeRecord> ordered) {
    for (NodeRecord node : ordered) {
      nodes.put(node.name(), node);
      children.computeIfAbsent(node.parent(), parent -> new ArrayList<>()).add(node);
    }
  }

  /** Depth first, each after its needs. */
  public List<NodeRecord> nodes() {
    return List.copyOf(nodes.values());
  }

  public List<NodeRecord> jobs() {
    return nodes.values().stream().filter(NodeRecord::isJob).toList();
  }

  /** The node of that name, or a refusal that suggests the nearest. */
  public NodeRecord node(String name) {
    NodeRecord node = nodes.get(name);
    if (node == null) {
      throw new Refusal(
          "There is no job or conductor "
              + Names.quote(name)
              + " in this run. "
              + Names.suggest(name, nodes.keySet(), "`baton plan` lists them."));
    }
    return node;
  }

  public List<NodeRecord> children(String conductor) {
    return children.getOrDefault(conductor, List.of());
  }

  /** The job itself, or every job beneath the conductor. */
  public Stream<NodeRecord> jobsUnder(NodeRecord node) {
    return node.isJob() ? Stream.of(node) : children(node.name()).stream().flatMap(this::jobsUnder);
  }

  /** A job's state, or the one that says most about the jobs of a conductor. */
  public State state(NodeRecord node) {
    Set<State> states = EnumSet.noneOf(State.class);
    jobsUnder(node).forEach(job -> states.add(job.state()));
    if (!node.isJob() && states.contains(State.RETRYING)) {
      states.add(State.RUNNING);
    }
    if (node.state() == State.HALTED && !states.stream().allMatch(State::finished)) {
      return State.HALTED;
    }
    return Stream.of(
            State.RUNNING,
            State.RETRYING,
            State.HALTED,
            State.WAITING,
            State.LEFT_OUT,
            State.DONE,
            State.OFF)
        .filter(states::contains)
        .findFirst()
        .orElse(State.SKIPPED);
  }

  /** What a conductor is to do. */
  public Graph graph(String conductor) {
    NodeRecord above = node(conductor);
    return new Graph(
        children(conductor).stream().map(child -> step(child, above)).toList(),
        above.parallelism());
  }

  private Step step(NodeRecord node, NodeRecord conductor) {
    State state = state(node);
    if (state.finished() || state == State.LEFT_OUT) {
      Step.State settled = state.finished() ? Step.State.DONE : Step.State.LEFT_OUT;
      return new Step(node.name(), node.needs(), null, settled, null);
    }
    // The root has no conductor to hold it back, so its time must hold its nodes.
    Instant notBefore =
        Stream.of(node, conductor)
            .map(NodeRecord::notBefore)
            .filter(Objects::nonNull)
            .max(Comparator.naturalOrder())
            .orElse(null);
    return new Step(node.name(), node.needs(), notBefore, Step.State.WAITING, node.work());
  }

  /** The jobs of a node, and of the siblings that need it, directly or not. */
  List<String> withSiblingsAfter(String name) {
    Set<String> after = new LinkedHashSet<>(List.of(name));
    for (NodeRecord sibling : children(node(name).parent())) {
      if (sibling.needs().stream().anyMatch(after::contains)) {
        after.add(sibling.name());
      }
    }
    return after.stream().map(this::node).flatMap(this::jobsUnder).map(NodeRecord::name).toList();
  }

  /** The names of the jobs that must wait, directly or not, for any of these jobs. */
  public Set<String> dependents(Collection<String> jobs) {
    Set<String> holding = new HashSet<>();
    for (String job : jobs) {
      holding.add(job);
      holding.addAll(node(job).ancestors());
    }
    Set<String> waiting = new HashSet<>();
    Set<String> dependents = new LinkedHashSet<>();
    for (NodeRecord node : nodes.values()) {
      if (waiting.contains(node.parent()) || node.needs().stream().anyMatch(holding::contains)) {
        waiting.add(node.name());
        holding.add(node.name());
        if (node.isJob()) {
          dependents.add(node.name());
        }
      }
    }
    return dependents;
  }
}
