package dev.baton.definitions;

import dev.baton.definitions.spec.Form;
import dev.baton.definitions.spec.Names;
import dev.baton.definitions.spec.Template;
import dev.baton.definitions.yaml.Place;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Reads the tree of conductors and jobs, and checks their keys and names. */
final class NodeReader {
  static final int MAX_NODES = 5000;

  /** Conductors inside one another, the root included. */
  static final int MAX_DEPTH = 10;

  private static final List<String> JOBS = List.of(Keys.JOBS);
  private static final List<String> ROOT_KEYS =
      join(List.of(Keys.PIPELINE.keys(), JOBS, Keys.NODE.keys(), Keys.CONDUCTOR.keys()));
  private static final List<String> WORK_KEYS = join(List.of(Keys.KINDS.keySet(), JOBS));
  private static final List<String> MEMBER_KEYS =
      join(List.of(WORK_KEYS, Keys.MEMBER.keys(), Keys.NODE.keys(), Keys.CONDUCTOR.keys()));

  private final Reading reading;
  private final List<Draft> nodes = new ArrayList<>();
  private final Map<String, Draft> byFoldedName = new HashMap<>();

  private NodeReader(Reading reading) {
    this.reading = reading;
  }

  /** Every node of the pipeline, the root first. */
  static List<Draft> read(String name, Place top, Reading reading) {
    top.keys().stream()
        .filter(key -> !ROOT_KEYS.contains(key) && !key.startsWith(Keys.OWN_PREFIX))
        .forEach(key -> top.refuseKey(key, ROOT_KEYS));
    top.require("name");
    top.require(Keys.JOBS);
    NodeReader reader = new NodeReader(reading);
    Draft root = new Draft(name, top, null);
    reader.nodes.add(root);
    reader.byFoldedName.put(Names.fold(name), root);
    reader.conductor(root);
    return reader.nodes;
  }

  private void conductor(Draft conductor) {
    conductor.parallelism = Keys.CONDUCTOR.bindOwnKeys(conductor.place).orElseThrow().parallelism();
    Place jobs = conductor.place.key(Keys.JOBS).orElse(null);
    if (jobs == null || !jobs.requireMapping("names to jobs and conductors")) {
      return;
    }
    int size = jobs.keys().size();
    if (size == 0) {
      jobs.fault("is empty. Add a job.");
    } else if (size > Node.Conductor.MAX_NODES) {
      jobs.fault(
          "has %d nodes, past the limit of %d. Group them under conductors."
              .formatted(size, Node.Conductor.MAX_NODES));
      throw new Reading.Ended();
    } else if (nodes.size() - 1 + size > MAX_NODES) {
      jobs.fault("takes the pipeline past the limit of " + MAX_NODES + " nodes. Split it.");
      throw new Reading.Ended();
    } else if (conductor.upwards().size() > MAX_DEPTH) {
      jobs.fault("is nested past the limit of " + MAX_DEPTH + " conductors. Flatten it.");
      throw new Reading.Ended();
    }
    for (String name : jobs.keys()) {
      Draft member = new Draft(name, jobs.at(name).asNode(name), conductor);
      checkName(member);
      nodes.add(member);
      conductor.children.add(member);
    }
    conductor.children.forEach(this::member);
  }

  private void member(Draft node) {
    Place place = node.place;
    if (!place.requireMapping("keys such as " + String.join(", ", WORK_KEYS))) {
      return;
    }
    place.keys().stream()
        .filter(key -> !MEMBER_KEYS.contains(key))
        .forEach(key -> place.refuseKey(key, MEMBER_KEYS));
    node.writtenNeeds = Keys.MEMBER.bindOwnKeys(place).orElseThrow().needs();
    List<String> work = WORK_KEYS.stream().filter(place.keys()::contains).toList();
    if (work.size() > 1) {
      place.fault("has " + String.join(" and ", work) + ". Make each a node of its own.");
    } else if (work.isEmpty() && !place.misspelt(WORK_KEYS)) {
      place.fault("does nothing. Give it one of " + String.join(", ", WORK_KEYS) + ".");
    }
    if (node.isConductor()) {
      conductor(node);
    } else if (!work.isEmpty()) {
      for (String key : Keys.CONDUCTOR.keys()) {
        place.key(key).ifPresent(at -> at.fault("is for a conductor. Move it beside a jobs key."));
      }
      String kind = work.get(0);
      node.spec = Objects.requireNonNull(Keys.KINDS.get(kind)).bind(place.at(kind));
      node.mentions.addAll(reading.takeMentions());
    }
  }

  private void checkName(Draft node) {
    Draft other = byFoldedName.putIfAbsent(Names.fold(node.name), node);
    String fault;
    if (!Form.NAME.fits(node.name)) {
      fault = "must be " + Form.NAME.expected() + ".";
    } else if (Template.RUN_VALUES.contains(Names.fold(node.name))) {
      fault = "is kept for the run's value {{ " + Names.fold(node.name) + " }}. Rename the node.";
    } else if (other == null) {
      return;
    } else if (other.parent == null) {
      fault = "is the pipeline's name, which in redo means every job. Rename the node.";
    } else {
      fault =
          "is already the name of the node on line %d%s. Rename one."
              .formatted(
                  other.place.line(),
                  other.name.equals(node.name) ? "" : ", but for case or - and _");
    }
    reading.fault(node.place.line(), Names.quote(node.name) + " " + fault);
  }

  private static List<String> join(List<Collection<String>> groups) {
    return groups.stream().flatMap(Collection::stream).toList();
  }
}
