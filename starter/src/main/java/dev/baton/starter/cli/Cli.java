package dev.baton.starter.cli;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.baton.workflows.Refusal;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;

/** The {@code baton} command. */
@Command(
    name = "baton",
    description = "Runs a company's daily batch on Temporal. Any run is safe to start again.",
    footer = {
      "  worker    Run a worker.",
      "  demo      Run the shipped pipeline on stand-ins, break it, and recover it.",
      "  sandbox   Keep Temporal, a ledger, the stand-ins and a worker up on loopback.",
      "",
      "Exit codes: 0 success, 1 failure, 2 refused or mistyped."
    })
public final class Cli {
  static final int FAILED = 1;
  static final int REFUSED = 2;

  private static final List<Class<?>> COMMANDS =
      List.of(
          RunCommand.class,
          StatusCommand.class,
          SkipCommand.class,
          CancelCommand.class,
          AbandonCommand.class,
          BackfillCommand.class,
          SchedulesCommand.class,
          CalendarCommand.class,
          FlagCommand.class,
          PayoutsCommand.class,
          RepliesCommand.class,
          FilesCommand.class,
          InspectCommand.class,
          ValidateCommand.class,
          PlanCommand.class);

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = CommandLine.ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  public static void main(String[] args) {
    try (Connections connections = new Connections(System.getenv())) {
      System.exit(
          commandLine(connections)
              .setOut(new PrintWriter(System.out, true, StandardCharsets.UTF_8))
              .setErr(new PrintWriter(System.err, true, StandardCharsets.UTF_8))
              .execute(args));
    }
  }

  public static CommandLine commandLine(Connections connections) {
    CommandLine.IFactory factory =
        new CommandLine.IFactory() {
          @Override
          public <K> K create(Class<K> type) throws Exception {
            K command = CommandLine.defaultFactory().create(type);
            if (command instanceof Connected connected) {
              connected.connections = connections;
            } else if (command instanceof ValidateCommand validate) {
              validate.clock = connections.clock();
            }
            return command;
          }
        };
    CommandLine cli = new CommandLine(new Cli(), factory);
    COMMANDS.forEach(command -> cli.addSubcommand(new CommandLine(command, factory)));
    return cli.setCaseInsensitiveEnumValuesAllowed(true)
        // A reason may well start with "@".
        .setExpandAtFiles(false)
        .setExecutionExceptionHandler(
            (failure, command, parsed) -> report(failure, command, parsed, connections));
  }

  private static int report(
      Exception failure, CommandLine command, ParseResult parsed, Connections connections)
      throws Exception {
    boolean refused = failure instanceof Refusal;
    String message =
        (refused ? Optional.ofNullable(failure.getMessage()) : connections.explain(failure))
            .orElseThrow(() -> failure);
    if (parsed.asCommandLineList().stream()
        .anyMatch(c -> c.getParseResult().hasMatchedOption("--json"))) {
      command
          .getOut()
          .println(
              JsonNodeFactory.instance
                  .objectNode()
                  .put("state", refused ? "refused" : "error")
                  .put("message", message));
    } else {
      command.getErr().println(message);
    }
    return refused ? REFUSED : FAILED;
  }
}
