package dev.baton.activities.alert;

import java.time.Duration;

/** Somewhere that alerts go. */
interface Channel {
  /** How long a channel may take to answer. */
  Duration PATIENCE = Duration.ofSeconds(15);

  void send(Message message) throws NotTaken, InterruptedException;

  /** The least time between two messages. */
  default Duration pace() {
    return Duration.ZERO;
  }

  /** Whether people read it, so that alerts that come together should be one message. */
  default boolean grouped() {
    return true;
  }
}
