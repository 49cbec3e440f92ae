package dev.baton.activities.payout.receive;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import dev.baton.activities.partner.Partner;
import dev.baton.activities.partner.pgp.UntrustedFile;
import dev.baton.bankfiles.BankFiles;
import dev.baton.bankfiles.payment.Money;
import dev.baton.bankfiles.payment.PaymentWriter;
import dev.baton.bankfiles.reply.Meaning;
import dev.baton.bankfiles.reply.Reply;
import dev.baton.bankfiles.reply.Summary;
import dev.baton.bankfiles.reply.UnreadableFile;
import dev.baton.ledger.money.Fact;
import dev.baton.ledger.money.Heard;
import dev.baton.ledger.money.Matching;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.DateTimeException;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** A reply file that has been read to its end, with its replies staged. */
sealed interface Reading {
  /** It can be applied. */
  record Sound(boolean statusReport) implements Reading {}

  /** It cannot. {@code why} quotes none of its data. */
  record Unsound(String why, boolean mayBeCutShort) implements Reading {}

  static Reading of(
      Mailroom mailroom,
      Partner partner,
      Fact.Received file,
      boolean despiteFaults,
      Matching staged) {
    PaymentWriter writer =
        BankFiles.writer(partner.payments().format(), partner.payments().options());
    Summary summary;
    try (InputStream in = mailroom.open(partner, file)) {
      summary =
          BankFiles.read(
              in,
              reply -> {
                if (reply.meaning() != Meaning.UNRELATED) {
                  staged.add(heard(reply, writer));
                }
              });
    } catch (UnreadableFile | UntrustedFile fault) {
      return new Unsound(String.valueOf(fault.getMessage()), true);
    } catch (IllegalArgumentException
        | IndexOutOfBoundsException
        | ArithmeticException
        | DateTimeException e) {
      // A reader's own mistake must not keep the other files from being read.
      return new Unsound("Reading it failed with " + e.getClass().getSimpleName() + ".", true);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    if (summary.paymentFile()) {
      return new Unsound("It is a payment file, and not a reply to one.", false);
    }
    if (!despiteFaults && !summary.faults().isEmpty()) {
      return new Unsound(summary.faults().get(0), !summary.complete());
    }
    return new Sound(Set.of("pain.002", "cnab240").contains(summary.kind()));
  }

  private static Heard heard(Reply reply, PaymentWriter writer) {
    // A notification of change states zero.
    Money amount = reply.meaning() == Meaning.CHANGED ? null : reply.amount();
    return new Heard(
        reply.scope() != Reply.Scope.PAYOUT,
        reply.meaning().name(),
        text(reply.code()),
        text(reply.fileId()),
        text(reply.reference()).toUpperCase(Locale.ROOT),
        trace(reply.trace(), writer),
        amount == null ? 0 : amount.minor(),
        amount == null ? null : amount.currency().getCurrencyCode(),
        Optional.ofNullable(reply.date())
            .filter(day -> day.getYear() > 0 && day.getYear() < 10_000)
            .orElse(null),
        reply.mustMatch());
  }

  private static long trace(String trace, PaymentWriter writer) {
    if (trace.matches("0*") || writer.trace(1).isEmpty()) {
      return 0;
    }
    // Where the bank's routing number starts with a zero, a statement may drop it.
    String full = "0".repeat(Math.max(0, 15 - trace.length())) + trace;
    long number = full.matches("\\d{15}") ? Long.parseLong(full.substring(8)) : 0;
    return number > 0 && writer.trace(number).equals(full) ? number : -1;
  }

  /** Short and printable, whatever the bank wrote. */
  private static String text(String text) {
    return Ascii.truncate(CharMatcher.javaIsoControl().replaceFrom(text, ' ').strip(), 60, "…");
  }
}
