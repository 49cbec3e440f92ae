package dev.baton.starter.cli;

import dev.baton.definitions.slot.Run;
import dev.baton.workflows.start.Request;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "skip", description = "Skip a job or a conductor, and start the run again.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class SkipCommand extends Connected {
  @Parameters(index = "0", paramLabel = "PIPELINE", description = Target.PIPELINE)
  String pipeline;

  @Parameters(
      index = "1",
      paramLabel = "NODE",
      description = "The job, or a conductor for its unfinished jobs.")
  String node;

  @Option(names = "--at", description = Target.AT + " Default: the open run, else the latest.")
  @Nullable String at;

  @Option(names = "--reason", required = true, description = "Why. It is recorded with your name.")
  String reason;

  @Option(names = "--detach", description = "Return as soon as the run has taken this start.")
  boolean detach;

  @Mixin Signer signer;

  @Override
  public Integer call() throws InterruptedException {
    Target target = Target.of(pipeline, at);
    Run run = finder().findOpen(target.pipeline(), target.at());
    List<String> skipped = connections.ledger().steering().skip(run, node, signer.sign(reason));
    if (!json) {
      out().println("Skipped " + String.join(", ", skipped) + " in " + run.id() + ".");
    }
    return new Follower(this, detach).start(Request.toRecover(run.id()));
  }
}
