package dev.baton.starter.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.starter.RunFinder;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** A command that talks to Temporal or the ledger. */
@SuppressWarnings("NullAway.Init") // picocli and its factory fill the fields.
abstract class Connected implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Option(names = "--json", description = "Print one JSON value, and nothing else.")
  boolean json;

  Connections connections;

  final PrintWriter out() {
    return spec.commandLine().getOut();
  }

  final PrintWriter err() {
    return spec.commandLine().getErr();
  }

  final RunFinder finder() {
    return new RunFinder(connections.ledger(), connections.clock());
  }

  final void print(JsonNode forPrograms, String forPeople) {
    out().println(json ? forPrograms : forPeople);
  }
}
