package dev.baton.sandbox.bank;

import java.time.Instant;

/**
 * A line of the bank's own books. An entry that came twice has two.
 *
 * @param file the name that its file was delivered under
 * @param at when the bank took that file
 */
public record Booking(Entry entry, State state, String file, Instant at) {
  /** Where the money is. */
  public enum State {
    PAID,
    REFUSED,
    /** It was paid, and came back. */
    RETURNED
  }
}
