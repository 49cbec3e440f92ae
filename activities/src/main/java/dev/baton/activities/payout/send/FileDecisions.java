package dev.baton.activities.payout.send;

import dev.baton.activities.decision.Decider;
import dev.baton.activities.partner.Partner;
import dev.baton.activities.partner.Partners;
import dev.baton.activities.partner.sftp.Delivery;
import dev.baton.activities.partner.sftp.SftpSession;
import dev.baton.activities.payout.file.FileFolder;
import dev.baton.ledger.Signature;
import dev.baton.ledger.alert.Alert;
import dev.baton.ledger.alert.Event;
import dev.baton.ledger.money.Fact;
import dev.baton.ledger.money.FileRecord;
import dev.baton.ledger.money.FileRecord.State;
import dev.baton.ledger.money.PaymentFile;
import dev.baton.workflows.Refusal;
import dev.baton.workflows.decision.Decided;
import dev.baton.workflows.decision.Decision;
import dev.baton.workflows.decision.Decision.Action;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;

/** {@code baton files resolve} and {@code void}. Typing one again changes nothing. */
public final class FileDecisions implements Decider {
  private final Partners partners;
  private final Records records;

  public FileDecisions(Partners partners, Records records) {
    this.partners = partners;
    this.records = records;
  }

  @Override
  public Set<Action> actions() {
    return Set.of(Action.FILE_DELIVERED, Action.FILE_NOT_DELIVERED, Action.VOID_FILE);
  }

  @Override
  public Decided decide(Decision decision) {
    Signature signature = new Signature(decision.person(), decision.reason());
    FileRecord seen = records.books().fileIndex().get(decision.subject()).record();
    PaymentFile file = seen.file();
    records.mirror().check(file.partner());
    String id = file.id();
    String why = "Decided " + signature;
    Instant now = records.clock().instant();
    String message;
    if (decision.action() == Action.VOID_FILE) {
      allow(seen, seen.state() == State.BUILT || seen.state() == State.VOIDED);
      change(seen, State.VOIDED, new Fact.Voided(id, why, now), signature);
      message = " is voided. The next compile takes up its money.";
    } else if (decision.action() == Action.FILE_DELIVERED) {
      allow(seen, seen.intents() > 0 || seen.state() == State.DELIVERED);
      change(seen, State.DELIVERED, new Fact.Delivered(id, why, now), signature);
      message =
          seen.state() == State.VOIDED
              ? " counts as delivered. Money that was paid again since is set against its payees' next earnings."
              : " counts as delivered.";
    } else {
      allow(
          seen,
          seen.state() == State.UNKNOWN || (seen.state() == State.BUILT && seen.intents() > 0));
      records
          .openIntent(file)
          .filter(intent -> intent.intent() == seen.intents())
          .ifPresent(intent -> stopAttempt(file, intent));
      change(seen, State.BUILT, new Fact.NotDelivered(id, why, now), signature);
      message =
          " counts as not delivered. Until its value date, the next send delivers the same bytes.";
    }
    return new Decided(Decided.Result.DONE, id + message, records.books().senders().halted(id));
  }

  /** Returns only if the intent's attempt can no longer show the file. */
  private void stopAttempt(PaymentFile file, Fact.Intended intent) {
    Partner partner = partners.get(file.partner());
    try (SftpSession session = partner.connect()) {
      Delivery delivery = session.delivery(file.name(), intent.tag());
      boolean stopped = Handover.takeBack(delivery);
      // The server may still work on a request for a while after its connection is cut.
      Instant dead = intent.deadline().plus(partner.sftp().orElseThrow().timeout());
      boolean showing = !stopped && records.books().senders().anyShowing(file.id());
      boolean early = !stopped && records.clock().instant().isBefore(dead);
      Optional<Long> size = delivery.size();
      if (size.isPresent()) {
        FileFolder folder = records.folder(file);
        throw new Refusal(
            ("The bank's server has %s, with %d of its %d bytes. If the bank will pay it, resolve it"
                    + " as --delivered. Otherwise have the bank remove it first.")
                .formatted(file.name(), size.get(), folder.stored(folder.deliverable()).bytes()));
      }
      if (showing) {
        throw new Refusal(
            "An attempt is still sending %s. Wait for it or stop its worker, and then ask the bank again."
                .formatted(file.id()));
      }
      if (early) {
        throw new Refusal(
            ("No temporary file of %s could be taken back, so the last attempt may have delivered"
                    + " it, or may do so until %s. Ask the bank again after that time.")
                .formatted(file.id(), dead));
      }
    }
  }

  private void change(FileRecord seen, State to, Fact fact, Signature signature) {
    PaymentFile file = seen.file();
    records.change(
        file.partner(),
        () -> {
          FileRecord current = records.current(file);
          if (current.state() == to) {
            return false;
          }
          if (!current.equals(seen)) {
            throw new Refusal(
                "%s has just changed. See: baton files show %s".formatted(file.id(), file.id()));
          }
          records.record(file, fact);
          String action =
              to == State.VOIDED ? "void" : to == State.BUILT ? "not delivered" : "delivered";
          records.ledger().steering().record(action, "file " + file.id(), signature);
          records.ledger().outbox().resolve(Alert.key(Event.FILE_UNKNOWN, file.id()));
          return true;
        });
  }

  private static void allow(FileRecord seen, boolean allowed) {
    if (!allowed) {
      String id = seen.file().id();
      throw new Refusal(
          id
              + switch (seen.state()) {
                case BUILT -> " has never been sent, so there is nothing to resolve.";
                case UNKNOWN ->
                    " may be with the bank. Ask the bank, and then use baton files resolve.";
                case DELIVERED ->
                    " was delivered. What became of its payouts is for the bank's replies, or baton payouts resolve.";
                case VOIDED -> " is voided, and the bank does not have it.";
              });
    }
  }
}
