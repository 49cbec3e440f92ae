package dev.baton.starter.cli;

import dev.baton.ledger.Signature;
import picocli.CommandLine.Option;

/** The option that says who steps in. */
@SuppressWarnings("NullAway.Init") // picocli fills the field.
final class Signer {
  @Option(
      names = "--by",
      paramLabel = "NAME",
      defaultValue = "${sys:user.name}",
      description = "Who decides this. Default: your login name.")
  String person;

  Signature sign(String reason) {
    return new Signature(person, reason);
  }
}
