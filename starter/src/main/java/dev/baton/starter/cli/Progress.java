package dev.baton.starter.cli;

import com.google.common.primitives.Ints;
import dev.baton.ledger.NodeRecord;
import dev.baton.starter.status.Status;
import dev.baton.starter.status.TreeText;
import java.io.PrintWriter;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Shows a run as it changes. */
interface Progress {
  void show(Status status);

  default void showLast(Status status) {
    show(status);
  }

  static Progress of(Connected command) {
    if (command.json) {
      return status -> {};
    }
    Clock clock = command.connections.clock();
    Map<String, String> environment = command.connections.environment();
    Integer rows = terminalRows(command);
    return rows == null
        ? new Lines(command.out(), clock)
        : new LiveTree(
            command.out(), clock, Math.max(5, rows - 2), !environment.containsKey("NO_COLOR"));
  }

  /** Null unless the output is a terminal, for which the launcher sets it. */
  static @Nullable Integer terminalRows(Connected command) {
    return Ints.tryParse(command.connections.environment().getOrDefault("BATON_TERMINAL_ROWS", ""));
  }

  /** For a log: one line each time a job changes. */
  final class Lines implements Progress {
    private final Map<String, String> seen = new HashMap<>();
    private final PrintWriter out;
    private final Clock clock;

    Lines(PrintWriter out, Clock clock) {
      this.out = out;
      this.clock = clock;
    }

    @Override
    public void show(Status status) {
      TreeText text = new TreeText(status, clock.instant(), false);
      int width =
          status.tree().jobs().stream().mapToInt(job -> job.name().length()).max().orElse(1);
      for (NodeRecord job : status.tree().jobs()) {
        boolean quiet = job.state() == NodeRecord.State.WAITING && job.notBefore() == null;
        String now = job.state() + " " + job.attempts();
        if (!Objects.equals(seen.put(job.name(), now), now) && !quiet) {
          out.println(text.line(job, ("%-" + width + "s").formatted(job.name())));
        }
      }
    }
  }

  /** For a terminal: the tree, drawn over itself. */
  final class LiveTree implements Progress {
    private final PrintWriter out;
    private final Clock clock;
    private final int rows;
    private final boolean colour;
    private int drawn;

    LiveTree(PrintWriter out, Clock clock, int rows, boolean colour) {
      this.out = out;
      this.clock = clock;
      this.rows = rows;
      this.colour = colour;
    }

    @Override
    public void show(Status status) {
      draw(status, rows);
    }

    @Override
    public void showLast(Status status) {
      draw(status, Integer.MAX_VALUE);
    }

    private void draw(Status status, int most) {
      List<String> lines = new TreeText(status, clock.instant(), colour).lines(most);
      // Wrapping is off while it draws, so that each line takes exactly one row.
      out.print(
          (drawn > 0 ? "\033[" + drawn + "F" : "")
              + "\033[J\033[?7l"
              + String.join("\n", lines)
              + "\033[?7h\n");
      out.flush();
      drawn = lines.size();
    }
  }
}
