package dev.baton.ledger;

import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The cutoff that an alert counts down to: the next one at stake, or else the last that passed. */
final class Cutoffs {
  private Cutoffs() {}

  static @Nullable Instant ofAll(Tree tree, Instant now) {
    return nearest(tree.nodes().stream().filter(node -> !tree.state(node).finished()), now);
  }

  /** Of the node's jobs, of those that wait for them, and of their conductors. */
  static @Nullable Instant heldUpBy(Tree tree, String node, Instant now) {
    List<String> jobs = tree.jobsUnder(tree.node(node)).map(NodeRecord::name).toList();
    Set<String> held = new HashSet<>();
    Stream.concat(jobs.stream(), tree.dependents(jobs).stream())
        .map(tree::node)
        .filter(job -> !job.state().finished())
        .forEach(
            job -> {
              held.add(job.name());
              held.addAll(job.ancestors());
            });
    return nearest(held.stream().map(tree::node), now);
  }

  private static @Nullable Instant nearest(Stream<NodeRecord> nodes, Instant now) {
    List<Instant> all = nodes.map(NodeRecord::cutoff).filter(Objects::nonNull).sorted().toList();
    return all.stream()
        .filter(now::isBefore)
        .findFirst()
        .orElse(all.isEmpty() ? null : all.get(all.size() - 1));
  }
}
