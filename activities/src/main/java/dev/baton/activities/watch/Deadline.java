package dev.baton.activities.watch;

import dev.baton.activities.watch.Finding.Force;
import dev.baton.definitions.slot.Run;
import dev.baton.ledger.NodeRecord;
import dev.baton.ledger.NodeRecord.State;
import dev.baton.ledger.Tree;
import dev.baton.ledger.alert.Alert;
import dev.baton.ledger.alert.Event;
import dev.baton.workflows.Durations;
import dev.baton.workflows.RunId;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A {@code startBy} or a {@code cutoff} of one node in one run.
 *
 * @param met when the node started or was done, if it has or is
 */
record Deadline(Run run, String node, Type type, Instant at, @Nullable Instant met) {

  enum Type {
    START_BY,
    CUTOFF
  }

  /** The root starts when the run does, and any other conductor with its first job. */
  static List<Deadline> of(Run run, Tree tree, Instant startedAt) {
    List<Deadline> deadlines = new ArrayList<>();
    for (NodeRecord node : tree.nodes()) {
      if (node.startBy() == null && node.cutoff() == null) {
        continue;
      }
      List<NodeRecord> jobs = tree.jobsUnder(node).filter(j -> j.state() != State.OFF).toList();
      if (node.startBy() != null && !jobs.isEmpty()) {
        Instant met = node.ancestors().isEmpty() ? startedAt : firstMove(jobs);
        deadlines.add(new Deadline(run, node.name(), Type.START_BY, node.startBy(), met));
      }
      if (node.cutoff() != null && !jobs.isEmpty()) {
        deadlines.add(new Deadline(run, node.name(), Type.CUTOFF, node.cutoff(), end(jobs)));
      }
    }
    return deadlines;
  }

  private static @Nullable Instant firstMove(List<NodeRecord> jobs) {
    return jobs.stream()
        .flatMap(job -> Stream.of(job.startedAt(), job.state().finished() ? job.endedAt() : null))
        .filter(Objects::nonNull)
        .min(Instant::compareTo)
        .orElse(null);
  }

  private static @Nullable Instant end(List<NodeRecord> jobs) {
    return jobs.stream().allMatch(job -> job.state().finished())
        ? jobs.stream()
            .map(NodeRecord::endedAt)
            .filter(Objects::nonNull)
            .max(Instant::compareTo)
            .orElse(null)
        : null;
  }

  /** Whether it is a cutoff that can still be kept. */
  boolean ahead(Instant now) {
    return type == Type.CUTOFF && met == null && !at.isBefore(now);
  }

  /**
   * A finding, if it has been missed.
   *
   * @param bindsFrom a deadline before this is nobody's fault
   */
  Optional<Finding> missed(Instant now, Instant bindsFrom, Wording words, String command) {
    if (!(met == null ? now : met).isAfter(at)) {
      return Optional.empty();
    }
    boolean excused = at.isBefore(bindsFrom);
    if (met == null) {
      String what =
          type == Type.CUTOFF ? "is not done, and its cutoff" : "has not started, and its startBy";
      Alert alert = alert("%s %s was %s.".formatted(name(), what, words.time(at)), words);
      return Optional.of(
          new Finding(alert.withCommand(command), excused ? Force.EXCUSED : Force.ALERTS));
    }
    String cause =
        (type == Type.CUTOFF
                ? "%s was done %s after its cutoff, %s."
                : "%s started %s after its startBy, %s.")
            .formatted(name(), Durations.text(Duration.between(at, met)), words.time(at));
    return excused
        ? Optional.empty()
        : Optional.of(new Finding(alert(cause, words), Force.RECOVERED));
  }

  /** An alert of any event about its node. */
  Alert about(Event event, String cause, Wording words) {
    Alert alert =
        isRoot() ? Alert.of(event, run.id(), cause) : Alert.of(event, run.id(), node, cause);
    return alert.withTags(words.tags(node)).withCutoff(type == Type.CUTOFF ? at : null);
  }

  String name() {
    return isRoot() ? run.id().toString() : run.id().child(node);
  }

  private Alert alert(String cause, Wording words) {
    Alert alert = about(Event.MISSED, cause, words);
    // A run that starts late is the end of the episode in which it had not started.
    return alert.withKey(
        isRoot() && type == Type.START_BY ? notStarted(run.id()) : alert.key() + " " + type);
  }

  static String notStarted(RunId run) {
    return Alert.key(Event.NEVER_STARTED, run.toString());
  }

  private boolean isRoot() {
    return node.equals(run.id().pipeline());
  }
}
