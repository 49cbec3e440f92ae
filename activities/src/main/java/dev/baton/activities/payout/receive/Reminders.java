package dev.baton.activities.payout.receive;

import static dev.baton.ledger.money.Amounts.count;

import dev.baton.activities.partner.Partner;
import dev.baton.activities.partner.Payments;
import dev.baton.ledger.alert.Alert;
import dev.baton.ledger.alert.Event;
import dev.baton.ledger.alert.Outbox;
import dev.baton.ledger.alert.Raised;
import dev.baton.ledger.money.Doubts;
import dev.baton.ledger.money.Inbox;
import dev.baton.ledger.money.ReplyFiles;
import dev.baton.ledger.money.Silences;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Keeps an alert open for all that waits on one bank or for a person, and ends those that are over.
 */
final class Reminders {
  /** Their alerts stay open only while {@link #remind} finds their cause. */
  private static final Set<Event> STANDING =
      Set.of(
          Event.REPLY_SET_ASIDE,
          Event.REPLIES_FOREIGN,
          Event.PAYOUTS_DOUBTFUL,
          Event.NOT_ACKNOWLEDGED,
          Event.BANK_UNHEARD);

  private static final Duration POLL_LATE = Duration.ofHours(1);

  /** Longer than a weekend with a holiday. */
  private static final Duration NO_POLL = Duration.ofDays(4);

  private static final Duration NEWS = Duration.ofDays(7);

  private final Mailroom mailroom;
  private final Partner partner;
  private final String name;
  private final Inbox inbox;
  private final Outbox outbox;
  private final Set<String> standing = new HashSet<>();

  Reminders(Mailroom mailroom, Partner partner) {
    this.mailroom = mailroom;
    this.partner = partner;
    this.name = partner.name();
    this.inbox = mailroom.inbox();
    this.outbox = mailroom.ledger().outbox();
  }

  void remind() {
    // Listed first, so that an episode which another worker opens meanwhile is not ended.
    List<Raised> open = outbox.open();
    for (ReplyFiles.ReplyFile file : inbox.files().unread(name)) {
      daily(
          Event.REPLY_SET_ASIDE,
          file.id(),
          "The file %s is set aside. %s Silence settles nothing about earlier payouts until: baton replies reread %s, or baton replies dismiss %s --reason REASON"
              .formatted(file.id(), file.why(), file.id(), file.id()));
    }
    long foreign = inbox.files().countUnmatched(name, true);
    if (foreign > 0) {
      daily(
          Event.REPLIES_FOREIGN,
          name,
          "%s sent %s about payments that Baton does not know, perhaps an earlier system's."
              .formatted(name, count(foreign, "item")));
    }
    for (Doubts.Doubt doubt : inbox.doubts().of(name)) {
      daily(
          Event.PAYOUTS_DOUBTFUL,
          doubt.file().id(),
          "The replies leave %s of %s neither paid nor free to pay again. Ask the bank, then: baton payouts resolve REFERENCE (or %s) --paid (or --not-paid) --reason REASON"
              .formatted(count(doubt.payouts(), "payout"), doubt.file().id(), doubt.file().id()));
    }
    silence();
    open.stream().filter(this::over).forEach(raised -> outbox.resolve(raised.alert().key()));
  }

  private void silence() {
    Payments.Silence rule = partner.payments().silence();
    Instant heard = inbox.silences().heardUntil(name);
    Instant now = mailroom.clock().instant();
    boolean unheard = false;
    for (Silences.Quiet quiet : inbox.silences().of(name, rule.paidAfterDays().isPresent())) {
      unheard |=
          heard.plus(NO_POLL).isBefore(now) && quiet.deliveredAt().plus(NO_POLL).isBefore(now);
      if (quiet.answered() || rule.acknowledgeWithin().isEmpty()) {
        continue;
      }
      Instant due = quiet.deliveredAt().plus(rule.acknowledgeWithin().get());
      String id = quiet.file().id();
      standing.add(Alert.key(Event.NOT_ACKNOWLEDGED, name + " " + id));
      unheard |= heard.isBefore(due) && due.plus(POLL_LATE).isBefore(now);
      if (!heard.isBefore(due) && !quiet.unread()) {
        String cause =
            "%s has not answered %s, which it should have by %s. Ask the bank whether it has the file. Do not send it again."
                .formatted(name, id, due);
        outbox.raise(
            mailroom
                .alert(Event.NOT_ACKNOWLEDGED, name, id, cause)
                .withCommand("baton files show " + id));
      }
    }
    if (unheard) {
      daily(
          Event.BANK_UNHEARD,
          name,
          "No receive job has fetched all of %s's replies %s, so Baton cannot tell whether the bank is silent."
              .formatted(name, heard.equals(Instant.EPOCH) ? "yet" : "since " + heard));
    }
  }

  private void daily(Event event, String subject, String cause) {
    Alert alert = mailroom.alert(event, name, subject, cause);
    standing.add(alert.key());
    outbox.raiseDaily(alert);
  }

  private boolean over(Raised raised) {
    Alert alert = raised.alert();
    if (!alert.key().startsWith(Alert.key(alert.event(), name + " "))) {
      return false;
    }
    return switch (alert.event()) {
      case PAYOUTS_FAILED, FILE_REFUSED -> !inbox.silences().anyFailureHeld(name);
      case DETAILS_CHANGED -> raised.raisedAt().plus(NEWS).isBefore(mailroom.clock().instant());
      default -> STANDING.contains(alert.event()) && !standing.contains(alert.key());
    };
  }
}
