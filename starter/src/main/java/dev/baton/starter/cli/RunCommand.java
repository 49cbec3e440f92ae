package dev.baton.starter.cli;

import dev.baton.workflows.start.Request;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "run", description = "Start a run, or join it, and follow it to its end.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class RunCommand extends Connected {
  @Parameters(paramLabel = "PIPELINE", description = Target.PIPELINE)
  String pipeline;

  @Option(
      names = "--at",
      description = Target.AT + " \"now\" is an extra run. Default: the latest slot.")
  @Nullable String at;

  @Option(
      names = "--redo",
      split = ",",
      arity = "1..*",
      paramLabel = "NODE",
      description =
          "Do these again, and all that depends on them. The pipeline's name means everything.")
  List<String> redo = new ArrayList<>();

  @Option(
      names = "--only",
      split = ",",
      arity = "1..*",
      paramLabel = "NODE",
      description = "Do just these. What depends on them becomes not done.")
  List<String> only = new ArrayList<>();

  @Option(names = "--detach", description = "Return as soon as the run has taken this start.")
  boolean detach;

  @Override
  public Integer call() throws InterruptedException {
    Target target = Target.of(pipeline, at);
    return new Follower(this, detach)
        .start(new Request(target.pipeline(), target.at(), redo, only));
  }
}
