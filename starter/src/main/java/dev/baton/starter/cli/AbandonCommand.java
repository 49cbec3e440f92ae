package dev.baton.starter.cli;

import dev.baton.definitions.slot.Run;
import dev.baton.ledger.Ledger;
import dev.baton.starter.Stopper;
import dev.baton.starter.status.Status;
import dev.baton.starter.status.StatusJson;
import dev.baton.workflows.Refusal;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "abandon", description = "Close a run or a missed slot for good.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class AbandonCommand extends Connected {
  @Parameters(paramLabel = "PIPELINE", description = Target.PIPELINE)
  String pipeline;

  @Option(names = "--at", description = Target.AT)
  @Nullable String at;

  @Option(names = "--reason", required = true, description = "Why. It is recorded with your name.")
  String reason;

  @Mixin Signer signer;

  @Override
  public Integer call() {
    Target target = Target.of(pipeline, at);
    if (target.at() == null) {
      throw new Refusal("Abandoning cannot be undone, so name the run with --at.");
    }
    Run run = finder().find(target.pipeline(), target.at());
    Ledger ledger = connections.ledger();
    new Stopper(ledger, connections.temporal()).abandon(run, signer.sign(reason));
    Status status = Status.read(ledger, run.id()).orElseThrow();
    print(StatusJson.of(status), status.record().message());
    return 0;
  }
}
