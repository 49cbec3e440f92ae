package dev.baton.activities.alert;

import com.google.common.collect.Comparators;
import dev.baton.activities.tick.Periodic;
import dev.baton.ledger.alert.Alert;
import dev.baton.ledger.alert.Event;
import dev.baton.ledger.alert.Letter;
import dev.baton.ledger.alert.Mailbox;
import dev.baton.ledger.alert.Outbox;
import dev.baton.workflows.Durations;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Carries alerts to one channel, and keeps at it until each is taken or refused for good. */
public final class Courier implements Periodic {
  private static final Logger LOG = LoggerFactory.getLogger(Courier.class);
  private static final Duration LONGEST_BACKOFF = Duration.ofMinutes(1);
  private static final Duration LONGEST_ASKED_WAIT = Duration.ofHours(1);

  /** About three minutes of backing off, after which the other channels are told. */
  private static final int FAILURES_UNTIL_DOWN = 9;

  private final String name;
  private final Channel channel;
  private final Routing routing;
  private final Outbox outbox;
  private final Mailbox mailbox;
  private final Clock clock;
  private final String downKey;

  Courier(String name, Channel channel, Routing routing, Outbox outbox, Clock clock) {
    this.name = name;
    this.channel = channel;
    this.routing = routing;
    this.outbox = outbox;
    this.mailbox = outbox.mailbox(name);
    this.clock = clock;
    this.downKey = Alert.key(Event.CHANNEL_DOWN, name);
  }

  @Override
  public Duration period() {
    return Duration.ofSeconds(1);
  }

  @Override
  public String name() {
    return "alerts-" + name;
  }

  @Override
  public void tick(Instant now) {
    boolean more = true;
    while (more && !Thread.currentThread().isInterrupted()) {
      more = mailbox.take().map(this::use).orElse(false);
    }
  }

  /** Sends at most one message. Returns whether another may follow at once. */
  private boolean use(Mailbox.Turn turn) {
    Duration rest = Duration.ZERO;
    int failures = turn.failures();
    try {
      mailbox.sort(
          alert -> routing.sends(name, alert) && !alert.key().equals(downKey), channel.grouped());
      Optional<Letter> letter = mailbox.next();
      if (letter.isEmpty()) {
        return false;
      }
      deliver(letter.get());
      if (failures > 0) {
        LOG.info("The alert channel {} answers again.", name);
        outbox.resolve(downKey);
      }
      failures = 0;
      rest = channel.pace();
    } catch (NotTaken failure) {
      rest = backOff(++failures, failure);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      mailbox.release(turn, rest, failures);
    }
    return rest.isZero();
  }

  private void deliver(Letter letter) throws NotTaken, InterruptedException {
    Message message = new Message(letter, clock.instant(), routing.link(letter.first()));
    String refusedKey = Alert.key(Event.UNDELIVERED, name + " " + letter.incident());
    if (letter.recovery()) {
      outbox.resolve(refusedKey);
    }
    try {
      // A channel that took none of an incident has no use for its recovery.
      if (!letter.recovery() || letter.followUp()) {
        channel.send(message);
      }
      mailbox.settle(letter, false);
    } catch (NotTaken failure) {
      if (!failure.isForGood()) {
        throw failure;
      }
      report(message, refusedKey, failure);
      mailbox.settle(letter, true);
    }
  }

  /** Tells every channel that the alert was meant for, in words that this one may accept. */
  private void report(Message message, String key, NotTaken failure) {
    Alert alert = message.letter().first();
    String cause =
        "The channel %s refused \"%s\" for good: %s. The worker's log has the whole alert."
            .formatted(name, message.title(), failure.getMessage());
    LOG.error("{}", cause);
    if (alert.event() != Event.UNDELIVERED && !message.letter().recovery()) {
      outbox.raise(
          Alert.of(Event.UNDELIVERED, alert.pipeline(), cause)
              .withKey(key)
              .withTier(alert.tier())
              .withTags(alert.tags()));
    }
  }

  private Duration backOff(int failures, NotTaken failure) {
    Duration rest =
        Comparators.max(
            Comparators.min(Duration.ofSeconds(1L << Math.min(failures - 1, 30)), LONGEST_BACKOFF),
            Comparators.min(failure.askedWait(), LONGEST_ASKED_WAIT));
    String what = "The alert channel " + name + " takes nothing: " + failure.getMessage() + ".";
    LOG.warn("{} The next try is in {}.", what, Durations.text(rest));
    if (failures >= FAILURES_UNTIL_DOWN) {
      outbox.raise(
          Alert.of(Event.CHANNEL_DOWN, "baton", what + " Its alerts are kept until it does.")
              .withKey(downKey));
    }
    return rest;
  }
}
