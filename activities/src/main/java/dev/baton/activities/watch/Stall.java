package dev.baton.activities.watch;

import dev.baton.ledger.NodeRecord;
import dev.baton.ledger.NodeRecord.State;
import dev.baton.ledger.Tree;
import dev.baton.ledger.watch.History;
import dev.baton.ledger.watch.History.Try;
import dev.baton.workflows.graph.Work;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The latest time by which an open run must move again, if Temporal and the workers are there.
 *
 * @param job what should move; null if nothing is left but to close the run
 */
record Stall(Instant due, @Nullable NodeRecord job) {
  private static final Comparator<Stall> BY_TIME = Comparator.comparing(Stall::due);

  static Stall of(Tree tree, Map<String, Try> underWay, Instant openedAt) {
    Instant lastMove =
        Stream.concat(
                Stream.of(openedAt),
                tree.nodes().stream().flatMap(n -> Stream.of(n.startedAt(), n.endedAt())))
            .filter(Objects::nonNull)
            .max(Instant::compareTo)
            .orElseThrow();
    return underWay.entrySet().stream()
        .map(entry -> endOf(tree.node(entry.getKey()), entry.getValue()))
        .max(BY_TIME)
        .or(() -> nextStart(tree, tree.children(""), 1))
        .orElse(new Stall(lastMove, null))
        .notBefore(lastMove);
  }

  private static Stall endOf(NodeRecord job, Try attempt) {
    Work work = Objects.requireNonNull(job.work());
    if (attempt.endedAt() != null) {
      Duration wait =
          attempt.waits()
              ? work.betweenLooks()
              : Collections.max(List.of(work.retry().backoff(), work.retry().maxBackoff()));
      return new Stall(attempt.endedAt().plus(wait), job);
    }
    int doublings = Math.min(work.retry().doublings(), job.attempts() - 1);
    return new Stall(attempt.startedAt().plus(work.timeout().multipliedBy(1L << doublings)), job);
  }

  private static Optional<Stall> nextStart(Tree tree, List<NodeRecord> nodes, int parallelism) {
    Set<String> met = new HashSet<>();
    List<Stall> ready = new ArrayList<>();
    for (NodeRecord node : nodes) {
      if (!met.containsAll(node.needs())) {
        continue;
      }
      if (tree.state(node).finished()) {
        met.add(node.name());
      } else if (node.state() == State.WAITING) {
        Optional<Stall> first =
            node.isJob()
                ? Optional.of(new Stall(Instant.MIN, node))
                : nextStart(tree, tree.children(node.name()), node.parallelism());
        first.ifPresent(stall -> ready.add(stall.notBefore(node.notBefore())));
      }
    }
    // A conductor keeps its place while it waits for a time, and the ledger does not say which did.
    return ready.size() > parallelism ? ready.stream().max(BY_TIME) : ready.stream().min(BY_TIME);
  }

  /** Exports have few slots, so one may be overdue only because those of other runs fill them. */
  Stall queued(History history, Instant now) {
    Work work = job == null || job.state() == State.RUNNING ? null : job.work();
    return work != null && work.sharded() && due.isBefore(now)
        ? notBefore(history.busyUntil(work.kind()).orElse(null))
        : this;
  }

  private Stall notBefore(@Nullable Instant time) {
    return time != null && time.isAfter(due) ? new Stall(time, job) : this;
  }

  String explain(Wording words) {
    String check = "Check that Temporal is up, and that the run was not terminated there.";
    if (job == null) {
      return "It should have closed at %s. %s".formatted(words.time(due), check);
    }
    Work work = Objects.requireNonNull(job.work());
    return "%s should have %s by %s. %s Check that a worker has the role %s."
        .formatted(
            job.name(),
            job.state() == State.RUNNING ? "ended" : "started",
            words.time(due),
            check,
            work.sharded() ? "exports" : "conductors");
  }
}
