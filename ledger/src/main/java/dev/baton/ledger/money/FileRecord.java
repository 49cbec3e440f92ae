package dev.baton.ledger.money;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A file, and what has become of it.
 *
 * @param intents how many times an attempt has set out to show it to the bank
 */
public record FileRecord(
    PaymentFile file,
    State state,
    int intents,
    @Nullable Instant intendedAt,
    @Nullable Instant deliveredAt,
    @Nullable String verdict,
    @Nullable Instant paidBySilence) {

  /** Where a file stands. */
  public enum State {
    /** The bank does not have it. It may be sent or voided. */
    BUILT,
    /** An intent is recorded, and its outcome is not. */
    UNKNOWN,
    DELIVERED,
    VOIDED
  }
}
