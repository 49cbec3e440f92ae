package dev.baton.activities.payout.send;

import static dev.baton.ledger.money.Amounts.count;

import dev.baton.activities.tick.Periodic;
import dev.baton.ledger.Ledger;
import dev.baton.ledger.alert.Alert;
import dev.baton.ledger.alert.Event;
import dev.baton.ledger.alert.Raised;
import dev.baton.ledger.money.FileIndex;
import dev.baton.ledger.money.PaymentFile;
import dev.baton.workflows.RunId;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Pages each day for each unknown file, and ends the alerts about files that are over. */
public final class FileAlerts implements Periodic {
  private static final Duration DAY = Duration.ofDays(1);

  private final Ledger ledger;

  public FileAlerts(Ledger ledger) {
    this.ledger = ledger;
  }

  @Override
  public Duration period() {
    return Duration.ofMinutes(1);
  }

  @Override
  public void tick(Instant now) {
    // Listed first, so that an episode which another worker opens meanwhile is not ended.
    List<Raised> open = ledger.outbox().open();
    List<FileIndex.Listed> unknown = ledger.books().fileIndex().unknown();
    Set<String> keys =
        unknown.stream()
            .map(listed -> Alert.key(Event.FILE_UNKNOWN, listed.record().file().id()))
            .collect(Collectors.toSet());
    for (Raised raised : open) {
      Alert alert = raised.alert();
      boolean news = Set.of(Event.FILE_VOIDED, Event.FILE_DELIVERED_LATE).contains(alert.event());
      if (news
          ? raised.raisedAt().plus(DAY).isBefore(now)
          : alert.event() == Event.FILE_UNKNOWN && !keys.contains(alert.key())) {
        ledger.outbox().resolve(alert.key());
      }
    }
    unknown.forEach(listed -> remind(listed.record().file(), listed.run(), now));
  }

  /** An attempt may be at work until its deadline, and a job that has halted has paged that day. */
  private void remind(PaymentFile file, RunId run, Instant now) {
    boolean paged = !ledger.books().senders().halted(file.id()).isEmpty();
    ledger
        .books()
        .fileIndex()
        .openIntent(file.id())
        .filter(intent -> !now.isBefore(paged ? intent.at().plus(DAY) : intent.deadline()))
        .ifPresent(
            intent ->
                ledger.outbox().raiseDaily(about(Event.FILE_UNKNOWN, file, run, unknown(file))));
  }

  static String unknown(PaymentFile file) {
    return ("It is unknown whether the bank got %s, so neither it nor a later file is sent. Ask the"
            + " bank for %s with %s, then: baton files resolve %s --delivered (or --not-delivered)"
            + " --reason REASON")
        .formatted(file.id(), file.name(), count(file.payouts(), "payout"), file.id());
  }

  static Alert voided(PaymentFile file, RunId run) {
    return about(
        Event.FILE_VOIDED,
        file,
        run,
        ("%s was due on %s and never sent, so it is voided. The next compile takes up its %s again."
                + " Tell the bank if it expects file numbers without gaps.")
            .formatted(file.id(), file.valueDate(), count(file.payouts(), "payout")));
  }

  static Alert deliveredLate(PaymentFile file, RunId run) {
    return about(
        Event.FILE_DELIVERED_LATE,
        file,
        run,
        "The bank's server took %s after it had been called not delivered. Ask the bank whether it has paid anyone twice."
            .formatted(file.id()));
  }

  /** About the file, so that the end of the run does not resolve it. */
  private static Alert about(Event event, PaymentFile file, RunId run, String cause) {
    return Alert.of(event, run.pipeline(), cause)
        .withKey(Alert.key(event, file.id()))
        .withCommand("baton files show " + file.id());
  }
}
