package dev.baton.starter.status;

import dev.baton.definitions.slot.Run;
import dev.baton.ledger.Attempts;
import dev.baton.ledger.Ledger;
import dev.baton.ledger.NodeRecord;
import dev.baton.ledger.RunRecord;
import dev.baton.ledger.Tree;
import dev.baton.workflows.RunId;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A run and its nodes at one moment.
 *
 * @param lastTried when each job's latest attempt began
 */
public record Status(RunRecord record, Tree tree, Map<String, Instant> lastTried) {
  public static Optional<Status> read(Ledger ledger, RunId run) {
    return ledger.runs().find(run).map(record -> of(ledger, record));
  }

  public static Status of(Ledger ledger, RunRecord record) {
    RunId run = record.run().id();
    List<NodeRecord> nodes = ledger.jobs().tree(run).nodes();
    Map<String, Attempts.Entry> last = new HashMap<>();
    ledger.attempts().of(run).forEach(attempt -> last.put(attempt.job(), attempt));
    Map<String, Instant> lastTried = new HashMap<>();
    last.forEach((job, attempt) -> lastTried.put(job, attempt.startedAt()));
    Tree tree = new Tree(nodes.stream().map(node -> shown(node, last.get(node.name()))).toList());
    return new Status(record, tree, lastTried);
  }

  /** A job that waits for a file is between attempts, but nothing has failed. */
  private static NodeRecord shown(NodeRecord node, Attempts.@Nullable Entry last) {
    boolean waits = last != null && last.outcome() == Attempts.Outcome.WAITING;
    return waits && node.state() == NodeRecord.State.RETRYING
        ? node.withState(NodeRecord.State.WAITING)
        : node;
  }

  public Run run() {
    return record.run();
  }

  public long finishedJobs() {
    return tree.jobs().stream().filter(job -> job.state().finished()).count();
  }

  /** Whether the job was done before the run was last opened. */
  public boolean doneBefore(NodeRecord job) {
    Instant ended = job.endedAt();
    Instant opened = record.openedAt();
    return job.state() == NodeRecord.State.DONE
        && ended != null
        && opened != null
        && !ended.isAfter(opened);
  }

  public static String word(Enum<?> state) {
    return state.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
