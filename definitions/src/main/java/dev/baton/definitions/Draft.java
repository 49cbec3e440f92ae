package dev.baton.definitions;

import dev.baton.definitions.spec.JobSpec;
import dev.baton.definitions.spec.Kind;
import dev.baton.definitions.yaml.Place;
import dev.baton.workflows.Retry;
import java.time.Duration;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A node while it is being checked. One with faults stays in the tree, so that it has a name. */
final class Draft {
  final String name;
  final Place place;
  final Keys.OfNode keys;
  final @Nullable Draft parent;
  final List<Draft> children = new ArrayList<>();
  final List<Mention> mentions = new ArrayList<>();
  final Map<String, String> inputs = new HashMap<>();

  /** The siblings that it needs, each with the table that implies it, unless it is written. */
  final Map<Draft, Optional<Mention>> needs = new LinkedHashMap<>();

  List<String> writtenNeeds = List.of();
  int parallelism;

  /** Null for a conductor, and for a job too faulty to have one. */
  @Nullable JobSpec spec;

  Draft(String name, Place place, @Nullable Draft parent) {
    this.name = name;
    this.place = place;
    this.parent = parent;
    this.keys = Keys.NODE.bindOwnKeys(place).orElseThrow();
  }

  boolean isConductor() {
    return parent == null || place.keys().contains(Keys.JOBS);
  }

  /** Itself, then the conductors above it, up to the root. */
  List<Draft> upwards() {
    List<Draft> line = new ArrayList<>();
    for (Draft node = this; node != null; node = node.parent) {
      line.add(node);
    }
    return line;
  }

  /** Where its line and the other's part: itself, or the conductor above it on its side. */
  Draft sideFacing(Draft other) {
    List<Draft> others = other.upwards();
    return upwards().stream().filter(n -> others.contains(n.parent)).findFirst().orElse(this);
  }

  /** The finished node. Only for a tree with no fault. */
  Node toNode() {
    return toNode(null, Retry.DEFAULT, Map.of());
  }

  private Node toNode(
      @Nullable Duration timeoutAbove, Retry retryAbove, Map<String, String> tagsAbove) {
    Duration timeout = keys.timeout() != null ? keys.timeout() : timeoutAbove;
    Retry retry = keys.retry().over(retryAbove);
    Map<String, String> tags = new HashMap<>(tagsAbove);
    tags.putAll(keys.tags());
    List<String> needed = needs.keySet().stream().map(need -> need.name).toList();
    if (spec == null) {
      List<Node> nodes = children.stream().map(n -> n.toNode(timeout, retry, tags)).toList();
      return new Node.Conductor(name, needed, keys.times(), tags, parallelism, nodes);
    }
    Duration limit = Objects.requireNonNullElse(timeout, Kind.of(spec).defaultTimeout());
    return new Node.Job(name, needed, keys.times(), tags, limit, retry, spec, inputs, gates());
  }

  private Gates gates() {
    List<Gates.When> flags = new ArrayList<>();
    List<LocalTime> haltAt = new ArrayList<>();
    for (Draft node : upwards()) {
      if (node.keys.when() != null) {
        flags.add(0, new Gates.When(node.name, node.keys.when()));
      }
      if (node.keys.onCutoff() == Keys.OnCutoff.HALT && node.keys.cutoff() != null) {
        haltAt.add(node.keys.cutoff());
      }
    }
    return new Gates(flags, haltAt);
  }
}
