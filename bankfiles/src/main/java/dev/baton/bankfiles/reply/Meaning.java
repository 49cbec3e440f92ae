package dev.baton.bankfiles.reply;

/** What a reply says has happened to the money. */
public enum Meaning {
  /** The bank has it, and has not decided. */
  RECEIVED,
  /** The bank will pay it. It can still be refused or returned. */
  ACCEPTED,
  /** The money left. It can still be returned. */
  PAID,
  /** Not paid, for a known cause other than being a duplicate. */
  REFUSED,
  /** The money came back, for a known cause other than being a duplicate. */
  RETURNED,
  /**
   * Certainly refused or returned, but for no cause or an unknown one. If the bank may have got the
   * file twice, this may be about the second copy.
   */
  UNEXPLAINED,
  /** A copy was refused or returned. The first may well have been paid. */
  DUPLICATE,
  /** The payee's details should be corrected. The payout itself went through. */
  CHANGED,
  /** An unknown code, or one that settles nothing, such as a disputed return. For a person. */
  OTHER,
  /** Not about a payout: interest, a fee, a direct debit, an entry of a payment file. */
  UNRELATED;

  /**
   * Whether the money may be paid again.
   *
   * @param sentOnce whether it is certain that the bank got no second copy of the payout's file
   */
  public boolean freesMoney(boolean sentOnce) {
    return this == REFUSED || this == RETURNED || (this == UNEXPLAINED && sentOnce);
  }
}
