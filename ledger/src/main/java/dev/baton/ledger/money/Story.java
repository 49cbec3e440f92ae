package dev.baton.ledger.money;

import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What has become of one payee's money with one partner. Its components are the keys of {@code
 * baton payouts show --json}. It holds no name and no whole account number.
 *
 * @param earlierPayouts how many are left out before those listed
 * @param payouts oldest first
 * @param open what is in no payout: held if there are holds, else carried forward
 */
public record Story(
    String payee,
    String partner,
    String currency,
    long earlierPayouts,
    List<Payout> payouts,
    Parts open,
    List<Holds.Hold> holds) {

  /**
   * A payout, what went into it and what came of it.
   *
   * @param state a {@link PayoutState} in lower case
   * @param givenBack its own credits, which add up to its amount or to nothing
   */
  public record Payout(
      String reference,
      LocalDate businessDate,
      long amount,
      String account,
      String state,
      String run,
      @Nullable String file,
      @Nullable LocalDate valueDate,
      @Nullable Instant deliveredAt,
      boolean paidBySilence,
      Parts parts,
      List<Said> replies,
      List<Credit> givenBack) {}

  /**
   * Earnings and credits.
   *
   * @param total of both, listed or not
   * @param earnings the latest of the {@code earningCount}, oldest first
   */
  public record Parts(
      BigInteger total, long earningCount, List<Earning> earnings, List<Credit> credits) {}

  /**
   * What the bank or a person has said of a payout, or of its file.
   *
   * @param detail the bank's code, or the person and their reason
   * @param source the reply file; null for a person's word
   */
  public record Said(
      LocalDate date, boolean ofFile, String meaning, String detail, @Nullable String source) {}

  /** Money that came back from the payout {@code source}, and the payout that took it up. */
  public record Credit(String source, long amount, Instant at, @Nullable String payout) {}
}
