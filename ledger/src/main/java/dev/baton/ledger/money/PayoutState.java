package dev.baton.ledger.money;

/** Where a payout stands, as the view {@code payout_states} computes it. */
public enum PayoutState {
  /** In no file yet. The next compile would take it apart again. */
  COMPILED,
  FILED,
  /** Its file may or may not have reached the bank. */
  UNKNOWN,
  DELIVERED,
  ACCEPTED,
  /** The bank's replies neither confirm it nor free its money. A person must ask the bank. */
  DOUBTFUL,
  PAID,
  VOIDED,
  REFUSED,
  RETURNED;

  /** Whether its money is owed to the payee again. */
  public boolean freesMoney() {
    return this == VOIDED || this == REFUSED || this == RETURNED;
  }
}
