package dev.baton.activities.payout.compile;

import dev.baton.activities.partner.Payments;
import dev.baton.ledger.money.Amounts;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Says when a batch is too large to book unseen. */
final class Ceiling {
  /** About a month, so that it takes in a weekend's and a month end's totals. */
  static final int RECENT_DAYS = 25;

  private static final int FEWEST_DAYS = 3;

  private Ceiling() {}

  /** The words that follow "is", if the total is too large. */
  static Optional<String> passedBy(BigInteger total, Payments payments, List<Long> recent) {
    String currency = payments.currency().getCurrencyCode();
    return payments
        .limit()
        .filter(limit -> total.compareTo(BigInteger.valueOf(limit)) > 0)
        .map(limit -> "above the partner's limit of " + Amounts.money(limit, currency))
        .or(
            () ->
                payments
                    .spikeFactor()
                    .filter(factor -> recent.size() >= FEWEST_DAYS)
                    .filter(factor -> isAbove(total, factor, Collections.max(recent)))
                    .map(
                        factor ->
                            "more than %s times the largest of the last %s, which was %s"
                                .formatted(
                                    factor.toPlainString(),
                                    Amounts.count(recent.size(), "payout day"),
                                    Amounts.money(Collections.max(recent), currency))));
  }

  private static boolean isAbove(BigInteger total, BigDecimal factor, long largest) {
    return new BigDecimal(total).compareTo(factor.multiply(BigDecimal.valueOf(largest))) > 0;
  }
}
