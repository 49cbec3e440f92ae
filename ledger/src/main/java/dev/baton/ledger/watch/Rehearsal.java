package dev.baton.ledger.watch;

import dev.baton.ledger.NodeRecord;
import dev.baton.ledger.NodeRecord.State;
import dev.baton.ledger.Tree;
import dev.baton.ledger.watch.Forecast.Moment;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.BiFunction;

/** Plays the nodes of one conductor forward, starting them as the conductor would. */
final class Rehearsal {
  private enum Change {
    /** Its needs are met and its {@code notBefore} has come. */
    READY,
    ENDED,
    /** It was finished before, and now frees its dependents. */
    PASSED
  }

  private record Cue(Moment when, Change change, Part part) {}

  private static final class Part {
    final NodeRecord node;
    final State state;
    final int order;
    final List<Part> dependents = new ArrayList<>();
    int unmet;

    Part(NodeRecord node, State state, int order) {
      this.node = node;
      this.state = state;
      this.order = order;
      this.unmet = node.needs().size();
    }

    boolean underWay() {
      return state == State.RUNNING || state == State.RETRYING;
    }
  }

  private final List<Part> parts = new ArrayList<>();
  private final Queue<Cue> cues = new PriorityQueue<>(Comparator.comparing(cue -> cue.when.at()));
  private final Queue<Cue> ready =
      new PriorityQueue<>(
          Comparator.comparing((Cue cue) -> !cue.part.underWay())
              .thenComparing(cue -> cue.part.order));
  private final BiFunction<NodeRecord, Moment, Moment> endOf;
  private int free;

  /**
   * @param nodes each after its needs
   * @param endOf when a node ends, given when it starts
   */
  Rehearsal(
      Tree tree,
      List<NodeRecord> nodes,
      int parallelism,
      BiFunction<NodeRecord, Moment, Moment> endOf) {
    this.endOf = endOf;
    this.free = parallelism;
    Map<String, Part> byName = new HashMap<>();
    for (NodeRecord node : nodes) {
      Part part = new Part(node, tree.state(node), parts.size());
      node.needs().stream().map(byName::get).forEach(need -> need.dependents.add(part));
      byName.put(node.name(), part);
      parts.add(part);
    }
  }

  /** Returns the end of the last node. */
  Moment play(Moment start) {
    parts.stream().filter(part -> part.unmet == 0).forEach(part -> release(part, start));
    Moment last = start;
    while (!cues.isEmpty()) {
      Cue cue = cues.remove();
      boolean ended = cue.change == Change.ENDED;
      last = ended && !cue.when.at().isBefore(last.at()) ? cue.when : last.orLater(cue.when);
      take(cue);
      if (cues.isEmpty() || cues.element().when.at().isAfter(last.at())) {
        for (; free > 0 && !ready.isEmpty(); free--) {
          Cue next = ready.remove();
          Moment begins = last.at().isAfter(next.when.at()) ? last : next.when;
          cues.add(new Cue(endOf.apply(next.part.node, begins), Change.ENDED, next.part));
        }
      }
    }
    return last;
  }

  private void take(Cue cue) {
    if (cue.change == Change.READY) {
      ready.add(cue);
      return;
    }
    free += cue.change == Change.ENDED ? 1 : 0;
    for (Part dependent : cue.part.dependents) {
      if (--dependent.unmet == 0) {
        release(dependent, cue.when);
      }
    }
  }

  private void release(Part part, Moment when) {
    Instant notBefore = part.node.notBefore();
    if (part.state.finished()) {
      cues.add(new Cue(when, Change.PASSED, part));
    } else if (notBefore == null || part.underWay()) {
      cues.add(new Cue(when, Change.READY, part));
    } else {
      cues.add(new Cue(when.orLater(new Moment(notBefore, null)), Change.READY, part));
    }
  }
}
