package dev.baton.starter.cli;

import dev.baton.definitions.slot.Run;
import dev.baton.ledger.Ledger;
import dev.baton.starter.Stopper;
import dev.baton.starter.status.Status;
import dev.baton.starter.status.StatusJson;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "cancel", description = "Stop an open run. A later start does what is left.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class CancelCommand extends Connected {
  @Parameters(paramLabel = "PIPELINE", description = Target.PIPELINE)
  String pipeline;

  @Option(names = "--at", description = Target.AT + " Default: the open run.")
  @Nullable String at;

  @Mixin OptionalReason reason;

  @Override
  public Integer call() throws InterruptedException {
    Target target = Target.of(pipeline, at);
    Run run = finder().findOpen(target.pipeline(), target.at());
    Ledger ledger = connections.ledger();
    boolean wasOpen = new Stopper(ledger, connections.temporal()).cancel(run.id(), reason.sign());
    Optional<Status> status = Status.read(ledger, run.id());
    String message =
        wasOpen
            ? status.map(s -> s.record().message()).orElse(run.id() + " was cancelled.")
            : run.id() + " is not open, so there is nothing to cancel.";
    print(
        status
            .map(StatusJson::of)
            .orElse(StatusJson.of(run, "not_started", ""))
            .put("message", message),
        message);
    return 0;
  }
}
