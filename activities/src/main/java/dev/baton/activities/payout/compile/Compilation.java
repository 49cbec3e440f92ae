package dev.baton.activities.payout.compile;

import static dev.baton.ledger.money.Amounts.count;
import static dev.baton.ledger.money.Amounts.money;

import dev.baton.activities.job.JobFailure;
import dev.baton.activities.partner.Payments;
import dev.baton.activities.partner.bucket.Mirror;
import dev.baton.bankfiles.payment.PaymentWriter;
import dev.baton.ledger.Claim;
import dev.baton.ledger.Ledger;
import dev.baton.ledger.money.Booking;
import dev.baton.ledger.money.Books;
import dev.baton.ledger.money.Compiles;
import dev.baton.ledger.money.Holds;
import dev.baton.ledger.money.Nets;
import dev.baton.ledger.money.Offers;
import dev.baton.ledger.money.References;
import dev.baton.ledger.money.ShadowBooking;
import dev.baton.ledger.money.Terms;
import dev.baton.ledger.money.Window;
import java.util.List;
import java.util.Optional;

/** One attempt's transaction: all of it is booked, or none. */
record Compilation(
    Ledger ledger, Mirror mirror, Claim claim, Terms terms, Payments payments, Window window) {

  /** Rolls the transaction back. */
  private static final class Stop extends RuntimeException {
    private final String digest;

    Stop(String digest, String batch) {
      super(batch);
      this.digest = digest;
    }
  }

  /** With the partner locked: halts if it must not compile, or gives the summary if it need not. */
  Optional<String> needless() {
    Compiles compiles = ledger.books().compiles();
    if (!terms.shadow()) {
      mirror.check(terms.partner());
    }
    Optional<Compiles.Compile> last = compiles.last(terms.partner(), terms.shadow());
    if (!terms.shadow() && last.isPresent() && !last.get().currency().equals(terms.currency())) {
      throw JobFailure.halt(
          "%s has paid in %s, and its settings now say %s. Give the new currency a partner of its own."
              .formatted(terms.partner(), last.get().currency(), terms.currency()));
    }
    // An attempt that died after its commit has used up its release, and must not need another.
    return last.filter(compile -> compile.madeBy(claim))
        .map(Compiles.Compile::summary)
        .or(
            () ->
                compiles
                    .later(terms)
                    .map(run -> "nothing to do: " + run + " has compiled a later time"));
  }

  /** Returns the job's summary. */
  String book(EarningsTable earnings, PayeesTable payees, PaymentWriter writer) {
    Books books = ledger.books();
    try {
      return books.staging(
          offers -> {
            long leftOut = earnings.stage(offers);
            payees.stage(offers, writer);
            return books.locked(
                terms.partner(),
                () ->
                    needless()
                        .orElseGet(() -> terms.shadow() ? shadow(offers) : real(offers, leftOut)));
          });
    } catch (Stop stop) {
      books.releases().stopped(terms.partner(), stop.digest, terms.run().id());
      throw JobFailure.halt(
          ("Nothing was booked: %s. Its new earnings are in %s. If it is right: baton payouts release"
                  + " %s --batch %s --reason REASON")
              .formatted(stop.getMessage(), earnings.table().path(), terms.partner(), stop.digest));
    }
  }

  private String real(Offers offers, long leftOut) {
    Booking booking = offers.booking(terms, window);
    Nets.Totals totals = bounded(booking.totals());
    Optional<String> excess = overlap().or(() -> excess(totals));
    if (excess.isPresent()) {
      String digest = booking.digest();
      if (!ledger.books().releases().released(terms.partner(), digest)) {
        throw new Stop(
            digest,
            "the batch %s, with %s, is %s".formatted(digest, payouts(totals), excess.get()));
      }
    }
    int booked = booking.book();
    String summary =
        record(
            count(booked, "new earning")
                + "; "
                + outcome(totals, ledger.books().holds().of(terms.partner()).payees())
                + (leftOut > 0
                    ? "; " + count(leftOut, "row") + " before payFrom or after as_of"
                    : ""));
    if (booking.differences() > 0) {
      ledger.outbox().raise(HeldMoney.changed(ledger, terms, booking.differences()));
    }
    return summary;
  }

  private String shadow(Offers offers) {
    ShadowBooking booking = offers.shadowBooking(terms, window);
    Nets.Totals totals = bounded(booking.totals());
    booking.book();
    List<Holds.Cause> causes = booking.causes();
    return record(
        "shadow, nothing booked: "
            + outcome(totals, totals.held())
            + excess(totals).map(why -> "; it would halt, being " + why).orElse("")
            + (causes.isEmpty() ? "" : "; held because " + HeldMoney.describe(causes)));
  }

  /** The fence comes last, so that the job can be halted or skipped while the rest is done. */
  private String record(String summary) {
    return ledger
        .attempts()
        .fenced(
            claim,
            () -> {
              ledger.books().compiles().record(terms, window, claim, summary);
              return summary;
            });
  }

  /** While a partner is in shadow, the old system pays. */
  private Optional<String> overlap() {
    Compiles compiles = ledger.books().compiles();
    return compiles
        .last(terms.partner(), true)
        .filter(shadow -> terms.payFrom().isBefore(shadow.asOf()))
        .filter(shadow -> compiles.last(terms.partner(), false).isEmpty())
        .map(
            shadow ->
                "the first after shadow, and payFrom is before the last shadow compile (%s), so the old system may have paid part of it"
                    .formatted(shadow.asOf()));
  }

  private Optional<String> excess(Nets.Totals totals) {
    return Ceiling.passedBy(
        totals.total(),
        payments,
        ledger.books().compiles().recentTotals(terms, Ceiling.RECENT_DAYS));
  }

  private Nets.Totals bounded(Nets.Totals totals) {
    if (totals.payouts() > References.MOST_IN_A_BATCH || totals.total().bitLength() >= Long.SIZE) {
      throw JobFailure.halt(
          "Nothing was booked: %s are more than a batch can hold. Check the earnings, or share the payees among several partners."
              .formatted(payouts(totals)));
    }
    return totals;
  }

  private String outcome(Nets.Totals totals, long held) {
    return payouts(totals)
        + (held > 0 ? ", " + count(held, "payee") + " held" : "")
        + (totals.carried() > 0
            ? ", " + count(totals.carried(), "payee") + " carried forward"
            : "");
  }

  private String payouts(Nets.Totals totals) {
    return count(totals.payouts(), "payout") + " of " + money(totals.total(), terms.currency());
  }
}
