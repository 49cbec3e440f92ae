package dev.baton.workflows.decision;

import java.time.Duration;

/**
 * What a person asks for.
 *
 * @param subject the file, payout or partner that it is about
 * @param reason may be empty for an action that needs none
 */
public record Decision(Action action, String subject, String person, String reason) {
  /** Each is taken by one bean of the worker. */
  public enum Action {
    FILE_DELIVERED,
    FILE_NOT_DELIVERED,
    VOID_FILE,
    PAID,
    NOT_PAID,
    IMPORT;

    /** A decision that no worker has taken by then lapses: the facts may have changed since. */
    public Duration limit() {
      return this == IMPORT ? Duration.ofDays(1) : Duration.ofMinutes(10);
    }
  }
}
