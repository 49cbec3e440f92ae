package dev.baton.ledger;

import dev.baton.definitions.Node;
import dev.baton.definitions.Pipeline;
import dev.baton.definitions.slot.Run;
import dev.baton.definitions.slot.Timetable;
import dev.baton.definitions.spec.Kind;
import dev.baton.ledger.NodeRecord.State;
import dev.baton.workflows.graph.Work;
import java.time.Instant;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A pipeline's current definition laid over what the ledger has of one run. */
final class Plan {
  private final Run run;
  private final Timetable timetable;
  private final Map<String, NodeRecord> recorded = new HashMap<>();
  private final Map<String, Task> tasks = new HashMap<>();
  private final Map<String, Instant> haltAt = new HashMap<>();
  private final List<NodeRecord> nodes = new ArrayList<>();

  Plan(Pipeline pipeline, Run run, List<NodeRecord> recorded) {
    this.run = run;
    this.timetable = pipeline.timetable();
    recorded.forEach(node -> this.recorded.put(node.name(), node));
    add(pipeline.root(), List.of());
  }

  /** The defined nodes, with their recorded states, generations and outputs. */
  Tree tree() {
    return new Tree(nodes);
  }

  Task task(String job) {
    return Objects.requireNonNull(tasks.get(job));
  }

  @Nullable Instant haltAt(String node) {
    return haltAt.get(node);
  }

  /** The first node whose place, kind or needs differ between the definition and the tree. */
  @Nullable String firstDifferenceFrom(Tree other) {
    Set<Shape> mine = nodes.stream().map(Shape::of).collect(Collectors.toSet());
    Set<Shape> theirs = other.nodes().stream().map(Shape::of).collect(Collectors.toSet());
    return Stream.concat(nodes.stream(), other.nodes().stream())
        .filter(node -> !mine.contains(Shape.of(node)) || !theirs.contains(Shape.of(node)))
        .map(NodeRecord::name)
        .findFirst()
        .orElse(null);
  }

  private record Shape(String name, String parent, String kind, Set<String> needs) {
    static Shape of(NodeRecord node) {
      Work work = node.work();
      return new Shape(
          node.name(), node.parent(), work == null ? "" : work.kind(), Set.copyOf(node.needs()));
    }
  }

  private void add(Node node, List<String> ancestors) {
    NodeRecord before = recorded.get(node.name());
    Work work = null;
    if (node instanceof Node.Job job) {
      Kind kind = Kind.of(job.spec());
      int generation = before == null || before.work() == null ? 1 : before.work().generation();
      work = new Work(kind.key(), kind.sharded(), generation, job.timeout(), job.retry());
      tasks.put(job.name(), Task.of(job));
      job.gates().haltAt().stream()
          .map(time -> timetable.timeOf(run, time))
          .min(Instant::compareTo)
          .ifPresent(at -> haltAt.put(job.name(), at));
    }
    nodes.add(
        new NodeRecord(
            node.name(),
            ancestors,
            node.needs(),
            instant(node.times().notBefore()),
            instant(node.times().startBy()),
            instant(node.times().cutoff()),
            node instanceof Node.Conductor conductor ? conductor.parallelism() : 0,
            work,
            before == null || work == null ? State.WAITING : before.state(),
            null,
            0,
            null,
            null,
            before == null || work == null ? null : before.output()));
    if (node instanceof Node.Conductor conductor) {
      List<String> path = Stream.concat(ancestors.stream(), Stream.of(node.name())).toList();
      Map<String, Node> unplaced = new LinkedHashMap<>();
      conductor.nodes().forEach(child -> unplaced.put(child.name(), child));
      conductor.nodes().forEach(child -> addAfterNeeds(child.name(), unplaced, path));
    }
  }

  private void addAfterNeeds(String name, Map<String, Node> unplaced, List<String> ancestors) {
    Node node = unplaced.remove(name);
    if (node != null) {
      node.needs().forEach(need -> addAfterNeeds(need, unplaced, ancestors));
      add(node, ancestors);
    }
  }

  private @Nullable Instant instant(@Nullable LocalTime time) {
    return time == null ? null : timetable.timeOf(run, time);
  }
}
