package dev.baton.starter.cli;

import dev.baton.ledger.Signature;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that sign a step which is easy to undo, and so needs no reason. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class OptionalReason {
  @Option(
      names = "--reason",
      defaultValue = "no reason given",
      description = "Why. It is recorded with your name.")
  String reason;

  @Mixin Signer signer;

  Signature sign() {
    return signer.sign(reason);
  }
}
