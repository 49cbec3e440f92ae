package dev.baton.sandbox.demo;

import dev.baton.sandbox.Result;
import dev.baton.sandbox.Sandbox;
import dev.baton.sandbox.http.ServiceStandIn;
import dev.baton.starter.status.Status;
import dev.baton.starter.status.TreeText;
import dev.baton.workflows.RunId;
import dev.baton.workflows.run.Ending;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What an act plays on, and how it tells and checks its story. */
record Stage(Sandbox sandbox, ServiceStandIn service, PrintWriter out) {
  /** Something that the demo was about to say is not so. */
  static final class Untrue extends RuntimeException {
    Untrue(String message) {
      super(message);
    }
  }

  /** Moves the clock to the time, and starts a scene. */
  void scene(Instant time, String text) {
    passTo(time);
    out.println();
    out.println(text);
  }

  /** Does nothing if the time has passed. */
  void passTo(Instant time) {
    Instant now = sandbox.clock().instant();
    if (time.isAfter(now)) {
      sandbox.pass(Duration.between(now, time));
    }
  }

  /** Requires that a start ended so, and shows its message if it did not. */
  Result ended(Result result, Ending.State expected) {
    if (result.state() != expected) {
      say(result.message());
    }
    require(result.state() == expected, "the start to end as " + expected);
    return result;
  }

  void say(String text) {
    out.print(text.indent(3));
    out.flush();
  }

  void require(boolean fact, String expected) {
    if (!fact) {
      throw new Untrue("The demo expected " + expected + ", and that is not so.");
    }
  }

  /** The run as {@code baton status} shows it, without the causes of halts. */
  void showTree(RunId run) {
    Status status = Status.read(sandbox.ledger(), run).orElseThrow();
    for (String line : new TreeText(status, sandbox.clock().instant(), false).lines(50)) {
      say(line.replaceFirst("(?<=\\S)( +halted) {4}.*", "$1"));
    }
  }

  void showRows(List<Map<String, @Nullable Object>> rows) {
    require(!rows.isEmpty(), "some rows");
    say(cells(rows.get(0).keySet()));
    rows.forEach(row -> say(cells(row.values())));
  }

  private static String cells(Iterable<? extends @Nullable Object> values) {
    StringBuilder line = new StringBuilder("  ");
    values.forEach(value -> line.append("%-9s".formatted(value)));
    return line.toString().stripTrailing();
  }
}
