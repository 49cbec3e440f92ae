package dev.baton.sandbox;

import dev.baton.starter.cli.Cli;
import dev.baton.starter.cli.Connections;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.HashMap;
import java.util.Map;

/** The {@code baton} command, pointed at a sandbox. */
public record Shell(Sandbox sandbox, Map<String, String> environment) {
  public Shell(Sandbox sandbox) {
    this(sandbox, Map.of("BATON_LEDGER_URL", String.valueOf(sandbox.ledgerSettings().url())));
  }

  /** A command's exit code, and what it printed. */
  public record Reply(int exit, String out, String err) {}

  public Shell with(String variable, String value) {
    Map<String, String> more = new HashMap<>(environment);
    more.put(variable, value);
    return new Shell(sandbox, more);
  }

  public Reply type(String... arguments) {
    return type(new Connections(environment, sandbox.temporal(), sandbox.clock()), arguments);
  }

  /** With any connections, which it closes. */
  public static Reply type(Connections connections, String... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    try (connections) {
      int exit =
          Cli.commandLine(connections)
              .setOut(new PrintWriter(out))
              .setErr(new PrintWriter(err))
              .execute(arguments);
      return new Reply(exit, out.toString(), err.toString());
    }
  }
}
