package dev.baton.activities.watch;

import dev.baton.definitions.slot.Run;
import dev.baton.ledger.Ledger;
import dev.baton.ledger.NodeRecord;
import dev.baton.ledger.RunRecord;
import dev.baton.ledger.Tree;
import dev.baton.ledger.watch.Forecast;
import dev.baton.ledger.watch.History.Try;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What the watchdog needs of one run's nodes. Without a forecast it is small, and holds for as long
 * as the run stays closed.
 *
 * @param stall only for an open run
 * @param forecast only while there is a cutoff to meet, and either time or an open run to meet it
 */
record Standing(
    List<Deadline> deadlines,
    List<NodeRecord> halted,
    @Nullable Stall stall,
    @Nullable Forecast forecast) {

  static Standing read(
      Ledger ledger,
      RunRecord record,
      Instant startedAt,
      Supplier<Map<String, Duration>> usual,
      Instant now) {
    Run run = record.run();
    boolean open = record.state() == RunRecord.State.RUNNING;
    Map<String, Try> underWay = open ? ledger.history().underWay(run.id()) : Map.of();
    Tree tree = ledger.jobs().tree(run.id());
    List<Deadline> deadlines = Deadline.of(run, tree, startedAt);
    boolean foresee =
        deadlines.stream()
            .anyMatch(
                d -> open ? d.type() == Deadline.Type.CUTOFF && d.met() == null : d.ahead(now));
    return new Standing(
        deadlines,
        tree.nodes().stream().filter(node -> node.state() == NodeRecord.State.HALTED).toList(),
        open && record.openedAt() != null
            ? Stall.of(tree, underWay, record.openedAt()).queued(ledger.history(), now)
            : null,
        foresee ? Forecast.of(tree, usual.get(), underWay, now) : null);
  }

  /** By node, the time to spare at its cutoff: actual once it is done, else forecast. */
  Map<String, Duration> margins(Instant now) {
    Map<String, Duration> margins = new LinkedHashMap<>();
    for (Deadline deadline : deadlines) {
      if (deadline.type() == Deadline.Type.CUTOFF) {
        Instant end = deadline.met() != null ? deadline.met() : expected(deadline).orElse(now);
        margins.put(deadline.node(), Duration.between(end, deadline.at()));
      }
    }
    return margins;
  }

  Optional<Instant> expected(Deadline deadline) {
    return forecast == null ? Optional.empty() : forecast.end(deadline.node());
  }
}
