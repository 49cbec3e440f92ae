package dev.baton.activities.run;

import dev.baton.ledger.Attempts;
import dev.baton.ledger.Ledger;
import dev.baton.ledger.NodeRecord;
import dev.baton.ledger.NodeRecord.State;
import dev.baton.ledger.RunRecord;
import dev.baton.ledger.Tree;
import dev.baton.workflows.RunId;
import dev.baton.workflows.run.Ending;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** How a run ends, in words for the person on call. */
record Report(RunRecord.State state, String message) {
  private static final int HALTS_SHOWN = 20;

  static Report of(RunRecord record, Ledger ledger, boolean cancelled) {
    RunId run = record.run().id();
    Tree tree = ledger.jobs().tree(run);
    long did =
        ledger.attempts().of(run).stream()
            .filter(
                a -> a.outcome() == Attempts.Outcome.DONE && a.request().equals(record.request()))
            .count();
    long done = count(tree, State.DONE);
    long skipped = count(tree, State.SKIPPED);
    long halted = count(tree, State.HALTED);
    long leftOut = count(tree, State.LEFT_OUT);
    long off = count(tree, State.OFF);
    long undone = tree.jobs().size() - off - done - skipped - halted - leftOut;

    List<String> counts =
        new ArrayList<>(List.of(did + (did == 1 ? " job" : " jobs") + " done now"));
    add(counts, done - did, "done before");
    add(counts, skipped, "skipped");
    add(counts, off, "left out by a flag");
    add(counts, halted, "halted");
    add(counts, undone + leftOut, "not done");
    String tally =
        ": "
            + String.join(", ", counts)
            + "."
            + tree.jobs().stream()
                .filter(job -> job.state() == State.OFF)
                .map(job -> " " + job.cause())
                .distinct()
                .limit(HALTS_SHOWN)
                .collect(Collectors.joining());

    if (halted + undone + leftOut == 0) {
      return new Report(RunRecord.State.SUCCEEDED, run + " succeeded" + tally);
    }
    String rest = halts(tree) + "\n" + Ending.howToRecover(run);
    if (halted + undone == 0) {
      return new Report(RunRecord.State.PARTIAL, run + " did what was asked" + tally + rest);
    }
    return cancelled
        ? new Report(RunRecord.State.CANCELLED, run + " was cancelled" + tally + rest)
        : new Report(RunRecord.State.HALTED, run + " halted" + tally + rest);
  }

  private static String halts(Tree tree) {
    List<NodeRecord> halts = tree.nodes().stream().filter(n -> n.state() == State.HALTED).toList();
    StringBuilder text = new StringBuilder();
    halts.stream()
        .limit(HALTS_SHOWN)
        .forEach(node -> text.append("\n- ").append(node.name()).append(": ").append(node.cause()));
    if (halts.size() > HALTS_SHOWN) {
      text.append("\n- and ")
          .append(halts.size() - HALTS_SHOWN)
          .append(" more, which `baton status` shows");
    }
    return text.toString();
  }

  private static long count(Tree tree, State state) {
    return tree.jobs().stream().filter(job -> job.state() == state).count();
  }

  private static void add(List<String> counts, long count, String what) {
    if (count > 0) {
      counts.add(count + " " + what);
    }
  }
}
