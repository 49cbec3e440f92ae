package dev.baton.bankfiles.payment;

import dev.baton.bankfiles.payee.Payee;

/**
 * One credit in a payment file.
 *
 * @param reference 1 to 15 capital letters and digits, never used twice. Replies bring it back. It
 *     starts with a letter: some banks add or drop the leading zeros of a number
 * @param trace the partner's running count of payouts, from 1. It rises within a file and never
 *     wraps here; {@link PaymentWriter#trace} gives the wrapped form that the bank sees
 */
public record Payout(String reference, long trace, Payee payee, Money amount) {
  public static final int REFERENCE_LENGTH = 15;

  public Payout {
    boolean fits = !reference.isEmpty() && reference.length() <= REFERENCE_LENGTH;
    for (int i = 0; fits && i < reference.length(); i++) {
      char c = reference.charAt(i);
      fits = (i > 0 && c >= '0' && c <= '9') || (c >= 'A' && c <= 'Z');
    }
    if (!fits) {
      throw new IllegalArgumentException(
          "A payout's reference must be a capital letter and up to 14 capitals or digits.");
    }
    if (trace < 1 || amount.minor() < 1) {
      throw new IllegalArgumentException(
          "Payout " + reference + " needs a positive amount and trace.");
    }
  }
}
