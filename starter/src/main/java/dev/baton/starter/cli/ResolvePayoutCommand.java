package dev.baton.starter.cli;

import dev.baton.workflows.Refusal;
import dev.baton.workflows.decision.Decision;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "resolve",
    description = "Say whether the bank paid a payout, or a file, that its replies leave open.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class ResolvePayoutCommand extends Deciding {
  @Parameters(
      paramLabel = "REFERENCE|FILE",
      description = "A payout's reference, or a file's id such as us_bank-42.")
  String subject;

  @Option(names = "--paid", description = "The bank says that it paid.")
  boolean paid;

  @Option(names = "--not-paid", description = "The bank says that it has not paid, and will not.")
  boolean notPaid;

  @Option(names = "--reason", required = true, description = "Why. It is recorded with your name.")
  String reason;

  @Override
  public Integer call() throws InterruptedException {
    if (paid == notPaid) {
      throw new Refusal("Give one of --paid and --not-paid.");
    }
    // A mistake is refused even while no worker runs. The worker checks again.
    connections.ledger().books().inbox().doubts().check(subject, paid);
    return decide(paid ? Decision.Action.PAID : Decision.Action.NOT_PAID, subject, reason, false);
  }
}
