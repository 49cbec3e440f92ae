package dev.baton.bankfiles.payment;

import java.util.Iterator;

/** Passes payouts on, and throws as soon as they break a limit or disagree with their header. */
final class CheckedPayouts implements Iterator<Payout> {
  private final FileHeader file;
  private final Limits limits;
  private final Iterator<Payout> payouts;
  private long count;
  private long total;
  private long lastTrace;

  CheckedPayouts(FileHeader file, Limits limits, Iterator<Payout> payouts) {
    this.file = file;
    this.limits = limits;
    this.payouts = payouts;
  }

  @Override
  public boolean hasNext() {
    boolean more = payouts.hasNext();
    if (!more && (count != file.count() || total != file.total().minor())) {
      throw disagreement("only " + count + " of " + new Money(limits.currency(), total));
    }
    return more;
  }

  @Override
  public Payout next() {
    Payout payout = payouts.next();
    Money amount = payout.amount();
    if (!amount.currency().equals(limits.currency()) || amount.minor() > limits.maxAmount()) {
      throw new IllegalArgumentException(
          "Payout "
              + payout.reference()
              + " must be in "
              + limits.currency()
              + " and at most "
              + new Money(limits.currency(), limits.maxAmount())
              + ".");
    }
    if (payout.trace() <= lastTrace) {
      throw new IllegalArgumentException(
          "Payout " + payout.reference() + " is out of order: traces must rise.");
    }
    lastTrace = payout.trace();
    count++;
    total += amount.minor();
    if (count > file.count() || total > file.total().minor()) {
      throw disagreement("more");
    }
    return payout;
  }

  private IllegalArgumentException disagreement(String given) {
    return new IllegalArgumentException(
        "File "
            + file.number()
            + " states "
            + file.count()
            + " payouts of "
            + file.total()
            + " in all, but was given "
            + given
            + ".");
  }
}
