package dev.baton.starter.status;

import dev.baton.definitions.slot.Run;
import dev.baton.ledger.Ledger;
import dev.baton.ledger.NodeRecord;
import dev.baton.ledger.RunRecord;
import dev.baton.ledger.Tree;
import dev.baton.workflows.RunId;
import java.time.Instant;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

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
    Tree tree = ledger.jobs().tree(run);
    Map<String, Instant> lastTried = new HashMap<>();
    ledger.attempts().of(run).forEach(attempt -> lastTried.put(attempt.job(), attempt.startedAt()));
    return new Status(record, tree, lastTried);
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
