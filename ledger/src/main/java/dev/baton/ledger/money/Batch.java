package dev.baton.ledger.money;

import java.time.Instant;
import java.time.LocalDate;

/**
 * The payouts of one compile, as it made them. Their ordinals run from 1 to {@code payouts}.
 *
 * @param shadow whether it is only for comparison, and stands for no money
 */
public record Batch(
    String id,
    String partner,
    String run,
    Instant asOf,
    LocalDate businessDate,
    String currency,
    int payouts,
    long total,
    Instant compiledAt,
    boolean shadow) {

  /** Some of a batch's payouts: from the ordinal {@code first} to {@code last}, both included. */
  public record Range(Batch batch, int first, int last, long total) {
    public int count() {
      return last - first + 1;
    }

    public String firstReference() {
      return References.of(batch.id(), first);
    }

    public String lastReference() {
      return References.of(batch.id(), last);
    }
  }

  /**
   * A payout, with its payee's name and account.
   *
   * @param details the JSON of the columns that give the payee again. Never show it
   */
  public record Payout(
      String reference,
      int ordinal,
      String payee,
      long amount,
      String details,
      String fingerprint) {
    @Override
    public String toString() {
      return reference;
    }
  }
}
