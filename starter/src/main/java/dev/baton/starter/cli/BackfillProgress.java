package dev.baton.starter.cli;

import dev.baton.definitions.slot.Run;
import dev.baton.starter.schedule.Backfill;
import dev.baton.starter.status.Status;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * A bar on a terminal, with the failures above it. Elsewhere, a line as each run starts and ends.
 */
final class BackfillProgress implements AutoCloseable {
  private static final int WIDTH = 30;
  private static final String CLEAR_LINE = "\r\033[K";

  private final PrintWriter out;
  private final boolean terminal;
  private final int total;
  private final Set<Run> open = new LinkedHashSet<>();
  private int ended;

  BackfillProgress(Connected command, int total) {
    this.out = command.json ? new PrintWriter(Writer.nullWriter()) : command.out();
    this.terminal = Progress.terminalRows(command) != null;
    this.total = total;
    out.println("Ctrl-C leaves the open runs going, and the same command goes on from there.");
  }

  static String line(Backfill.Slot slot) {
    return slot.run().id() + "  " + Status.word(slot.state());
  }

  void started(Run run) {
    open.add(run);
    if (terminal) {
      draw();
    } else {
      out.println(run.id() + "  started");
    }
  }

  void ended(Backfill.Slot slot) {
    open.remove(slot.run());
    ended++;
    if (!terminal) {
      out.println(line(slot) + "  " + ended + "/" + total);
    }
    if (slot.state() == Backfill.State.FAILED) {
      out.println((terminal ? CLEAR_LINE : "") + slot.message());
    }
    if (terminal) {
      draw();
    }
  }

  private void draw() {
    int filled = WIDTH * ended / total;
    String oldest = open.stream().findFirst().map(run -> "  " + run.id().slot()).orElse("");
    out.print(
        "%s[%s%s] %d/%d%s"
            .formatted(
                CLEAR_LINE, "#".repeat(filled), "-".repeat(WIDTH - filled), ended, total, oldest));
    out.flush();
  }

  @Override
  public void close() {
    if (terminal) {
      out.println();
    }
  }
}
