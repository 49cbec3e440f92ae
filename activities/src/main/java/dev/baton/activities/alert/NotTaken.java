package dev.baton.activities.alert;

import com.google.common.base.Throwables;
import java.time.Duration;

/** A channel did not take a message. It has no cause, which might quote an address or a key. */
final class NotTaken extends Exception {
  private static final long serialVersionUID = 1;

  private final boolean forGood;
  private final Duration askedWait;

  private NotTaken(String why, boolean forGood, Duration askedWait) {
    super(why);
    this.forGood = forGood;
    this.askedWait = askedWait;
  }

  /** The channel will never take this message, though it may take the next. */
  static NotTaken forGood(String why) {
    return new NotTaken(why, true, Duration.ZERO);
  }

  /** The channel takes nothing until it, or its settings, are mended. */
  static NotTaken forNow(String why) {
    return forNow(why, Duration.ZERO);
  }

  static NotTaken forNow(String why, Duration askedWait) {
    return new NotTaken(why, false, askedWait);
  }

  /** Names the kind of failure only: a client's messages quote addresses and answers. */
  static NotTaken unreached(Exception e) {
    return forNow("the call failed with " + Throwables.getRootCause(e).getClass().getSimpleName());
  }

  boolean isForGood() {
    return forGood;
  }

  Duration askedWait() {
    return askedWait;
  }
}
