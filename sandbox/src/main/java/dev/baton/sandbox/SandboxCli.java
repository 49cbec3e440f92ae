package dev.baton.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.baton.sandbox.demo.DemoCommand;
import dev.baton.sandbox.stack.SandboxCommand;
import dev.baton.workflows.Refusal;
import java.io.PrintWriter;
import java.nio.file.Path;
import org.springframework.boot.logging.LogLevel;
import org.springframework.boot.logging.LoggingSystem;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The commands of {@code baton} that need the stand-ins. */
@Command(
    name = "baton",
    subcommands = {DemoCommand.class, SandboxCommand.class})
public final class SandboxCli {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = CommandLine.ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  public static void main(String[] args) {
    // Until a worker has set up logging, its default is to print everything.
    LoggingSystem.get(SandboxCli.class.getClassLoader()).setLogLevel(null, LogLevel.ERROR);
    System.exit(
        new CommandLine(new SandboxCli())
            .setOut(new PrintWriter(System.out, true, UTF_8))
            .setErr(new PrintWriter(System.err, true, UTF_8))
            .setExpandAtFiles(false)
            .setExecutionExceptionHandler((failure, command, parsed) -> report(failure, command))
            .execute(args));
  }

  /** The checkout's own folder of pipelines. */
  public static Path shippedPipelines() {
    return Path.of(System.getProperty("baton.root", ""), "pipelines").toAbsolutePath();
  }

  private static int report(Exception failure, CommandLine command) throws Exception {
    if (Teardown.signalled()) {
      return 1;
    }
    if (!(failure instanceof Refusal)) {
      throw failure;
    }
    command.getErr().println(failure.getMessage());
    return 2;
  }
}
