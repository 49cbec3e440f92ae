package dev.baton.starter.cli;

import dev.baton.definitions.Loaded;
import dev.baton.definitions.Pipeline;
import dev.baton.definitions.PipelineFolder;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Clock;
import java.time.LocalDate;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code baton validate}: every fault in a folder, from its files alone. */
@Command(name = "validate", description = "Check a folder of pipelines, and list every fault.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
public final class ValidateCommand implements Callable<Integer> {
  static final String DEFAULT_FOLDER = "${env:BATON_PIPELINES:-}";
  static final String FOLDER_HELP =
      "The pipelines' folder. Default: $$BATON_PIPELINES, else pipelines/.";

  @Spec CommandSpec spec;

  Clock clock = Clock.systemUTC();

  @Parameters(
      paramLabel = "DIR",
      arity = "0..1",
      defaultValue = DEFAULT_FOLDER,
      description = FOLDER_HELP)
  Path dir;

  @Override
  public Integer call() {
    Loaded loaded = folder(dir).load();
    PrintWriter out = spec.commandLine().getOut();
    for (Pipeline pipeline : loaded.pipelines()) {
      out.println("ok " + pipeline.name() + ": " + count(pipeline.jobs().size(), "job"));
      pipeline
          .calendar()
          .runningOut(LocalDate.now(clock))
          .ifPresent(why -> out.println("  warning: " + why));
    }
    out.flush();
    if (loaded.faults().isEmpty()) {
      return 0;
    }
    PrintWriter err = spec.commandLine().getErr();
    loaded.faults().forEach(err::println);
    err.println(count(loaded.faults().size(), "fault") + ".");
    err.flush();
    return Cli.FAILED;
  }

  /** An empty path, as from a variable that is set to nothing, is no path. */
  static PipelineFolder folder(Path dir) {
    return new PipelineFolder(dir.toString().isEmpty() ? Path.of("pipelines") : dir);
  }

  private static String count(int number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
