package dev.baton.starter.cli;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.baton.ledger.Signature;
import dev.baton.ledger.money.Amounts;
import dev.baton.ledger.money.Books;
import dev.baton.ledger.money.Holds;
import dev.baton.workflows.RunId;
import dev.baton.workflows.start.Request;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "release", description = "Let through money that waits for a person.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class ReleaseCommand extends Connected {
  @Parameters(paramLabel = "PARTNER", description = "Its name in the worker's settings.")
  String partner;

  @ArgGroup(multiplicity = "1")
  What what;

  @Option(names = "--reason", required = true, description = "Why. It is recorded with your name.")
  String reason;

  @Option(names = "--detach", description = "With --batch: return as soon as the run is open.")
  boolean detach;

  @Mixin Signer signer;

  static final class What {
    @Option(
        names = "--batch",
        paramLabel = "DIGEST",
        description = "Just the batch that a compile halted at, once. It starts the run again.")
    @Nullable String batch;

    @Option(
        names = "--payee",
        description = "A held payee: accept what was booked, and pay again what came back.")
    @Nullable String payee;

    @Option(names = "--file", description = "All the refused or returned money of one file.")
    @Nullable String file;

    @Option(
        names = "--since",
        paramLabel = "DATE",
        description = "Late earnings: the next compile reads from this date on, in UTC.")
    @Nullable LocalDate since;
  }

  @Override
  public Integer call() throws InterruptedException {
    Books books = connections.ledger().books();
    Signature signature = signer.sign(reason);
    if (what.batch != null) {
      RunId run = books.releases().batch(partner, what.batch, signature);
      if (!json) {
        out().println("Released the batch " + what.batch + " of " + partner + ".");
      }
      return new Follower(this, detach).start(Request.toRecover(run));
    }
    String message = release(books, signature);
    print(
        JsonNodeFactory.instance
            .objectNode()
            .put("state", "released")
            .put("partner", partner)
            .put("message", message),
        message);
    return 0;
  }

  private String release(Books books, Signature signature) {
    if (what.payee != null) {
      books.releases().payee(partner, what.payee, signature);
      List<Holds.Hold> left = books.holds().list(partner, what.payee);
      return left.isEmpty()
          ? "Released %s. The next compile takes up what they are owed.".formatted(what.payee)
          : "Released %s, who is still held because %s."
              .formatted(what.payee, left.get(0).reason());
    }
    if (what.file != null) {
      int payouts = books.releases().file(partner, what.file, signature);
      return "Released the money of %s in %s. The next compile takes it up."
          .formatted(Amounts.count(payouts, "payout"), what.file);
    }
    LocalDate since = Objects.requireNonNull(what.since);
    books.releases().since(partner, since.atStartOfDay(ZoneOffset.UTC).toInstant(), signature);
    return "The next compile of %s reads its earnings from %s on.".formatted(partner, since);
  }
}
