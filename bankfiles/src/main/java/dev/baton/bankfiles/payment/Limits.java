package dev.baton.bankfiles.payment;

import java.util.Currency;

/**
 * What a format can hold. Amounts are in minor units, and a payout of {@code maxAmount} always fits
 * an empty file.
 *
 * @param maxAmount of one payout
 * @param maxCount of payouts in one file
 * @param maxTotal of one file
 * @param filesPerDay how many files with one creation date the bank can tell apart
 */
public record Limits(
    Currency currency, long maxAmount, long maxCount, long maxTotal, int filesPerDay) {
  /** Limits for a format that allows any number of files a day. */
  public static Limits of(String currency, long maxAmount, long maxCount, long maxTotal) {
    return new Limits(
        Currency.getInstance(currency), maxAmount, maxCount, maxTotal, Integer.MAX_VALUE);
  }

  /** Whether one file can hold this many payouts with this total. */
  public boolean holds(long count, long total) {
    return count <= maxCount && total <= maxTotal;
  }
}
