package dev.baton.activities.payout.send;

import dev.baton.activities.job.JobFailure;
import dev.baton.activities.job.Patience;
import dev.baton.activities.partner.Partner;
import dev.baton.activities.partner.sftp.Delivery;
import dev.baton.activities.partner.sftp.Outcome;
import dev.baton.activities.partner.sftp.SftpSession;
import dev.baton.activities.partner.sftp.SftpSettings;
import dev.baton.activities.payout.file.FileFolder;
import dev.baton.ledger.Claim;
import dev.baton.ledger.money.Fact;
import dev.baton.ledger.money.FileRecord;
import dev.baton.ledger.money.PaymentFile;
import dev.baton.ledger.money.StoredObject;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One try at delivering one payment file: stage it, win the intent, show it, record the outcome.
 */
final class Handover {
  /** How long the step that shows a file may take, besides the time for any bytes it writes. */
  private static final Duration STEP = Duration.ofMinutes(5);

  private static final long SLOWEST_BYTES_A_SECOND = 100_000;

  private final Records records;
  private final Partner partner;
  private final FileRecord seen;
  private final PaymentFile file;
  private final Claim claim;
  private final String tag = newTag();
  private boolean shown;
  private @Nullable Outcome outcome;

  Handover(Records records, Partner partner, FileRecord seen, Claim claim) {
    this.records = records;
    this.partner = partner;
    this.seen = seen;
    this.file = seen.file();
    this.claim = claim;
  }

  /** Random, so that a restored ledger does not use a temporary name again. */
  static String newTag() {
    return UUID.randomUUID().toString().substring(24);
  }

  /** False if another attempt or a person has changed the file's state meanwhile. */
  boolean deliver() throws InterruptedException {
    FileFolder folder = records.folder(file);
    String object = folder.deliverable();
    if (object.equals(FileFolder.SEALED) != partner.pgp().isPresent()) {
      throw JobFailure.halt(
          "%s was built before the partner's pgp settings changed. To pay it anew: baton files void %s --reason REASON"
              .formatted(file.id(), file.id()));
    }
    Supplier<InputStream> content = folder.checked(object);
    try (SftpSession session = partner.connect()) {
      tryWith(session, content, limit(folder.stored(object)));
    }
    records.mirror().copy(file.partner());
    if (outcome instanceof Outcome.Refused refused) {
      throw JobFailure.halt(
          "%s The bank does not have %s. Mend that, and start again."
              .formatted(refused.why(), file.id()));
    }
    if (outcome instanceof Outcome.Unknown unknown && holdsIntent()) {
      throw JobFailure.halt(unknown.why() + " " + FileAlerts.unknown(file));
    }
    return outcome instanceof Outcome.Delivered;
  }

  private void tryWith(SftpSession session, Supplier<InputStream> content, Duration limit)
      throws InterruptedException {
    Delivery delivery = session.delivery(file.name(), tag);
    Delivery.Staged staged;
    try {
      staged = delivery.stage(content);
    } catch (JobFailure failure) {
      // The name may be taken by this very file, from another attempt.
      if (records.current(file).equals(seen)) {
        throw failure;
      }
      return;
    }
    var step = new CompletableFuture<Boolean>().orTimeout(limit.toMillis(), TimeUnit.MILLISECONDS);
    var unused =
        step.exceptionally(
            late -> {
              session.close();
              return false;
            });
    try {
      records.books().senders().showing(file.id(), () -> attempt(session, staged, limit));
    } catch (RuntimeException e) {
      if (outcome != null && Patience.isOutage(e)) {
        // On a new connection, which may lead to a restored ledger.
        Patience.with(() -> records.checked(file.partner(), this::recordOutcome));
      }
      if (!shown || !Patience.isOutage(e)) {
        throw e;
      }
    } finally {
      step.complete(true);
      if (!shown) {
        takeBack(delivery);
      }
    }
  }

  private boolean attempt(SftpSession session, Delivery.Staged staged, Duration limit) {
    Instant deadline = records.clock().instant().plus(limit);
    if (!records.checked(file.partner(), () -> records.fenced(claim, () -> intend(deadline)))) {
      return false;
    }
    outcome = new Outcome.Refused("The attempt ended before it showed the file.");
    try {
      records.mirror().copy(file.partner());
      if (!holdsIntent()
          || Thread.currentThread().isInterrupted()
          || !records.clock().instant().isBefore(deadline)) {
        throw JobFailure.retry("The attempt was held up, and did not show " + file.id() + ".");
      }
      shown = true;
      outcome = new Outcome.Unknown("The attempt broke off.");
      outcome = staged.show();
      if (outcome instanceof Outcome.Unknown) {
        // Before the lock is given up, since that says that the attempt can do no more.
        session.close();
      }
      return true;
    } finally {
      records.books().locked(file.partner(), this::recordOutcome);
    }
  }

  private boolean intend(Instant deadline) {
    if (!records.current(file).equals(seen) || records.overdue(partner, file)) {
      return false;
    }
    records.record(
        file,
        new Fact.Intended(file.id(), seen.intents() + 1, tag, records.clock().instant(), deadline));
    return true;
  }

  /**
   * An outage of the bucket must not lose the outcome, so it is asked only if the intent is gone.
   */
  private boolean recordOutcome() {
    Instant now = records.clock().instant();
    if (holdsIntent()) {
      if (outcome instanceof Outcome.Delivered) {
        records.record(file, new Fact.Delivered(file.id(), "The server confirmed it.", now));
      } else if (outcome instanceof Outcome.Refused refused) {
        records.record(file, new Fact.NotDelivered(file.id(), refused.why(), now));
      }
    } else if (outcome instanceof Outcome.Delivered) {
      records.mirror().check(file.partner());
      FileRecord current = records.current(file);
      if (current.state() != FileRecord.State.DELIVERED
          || current.intents() != seen.intents() + 1) {
        records.record(file, new Fact.Delivered(file.id(), "The server confirmed it late.", now));
        records.ledger().outbox().raise(FileAlerts.deliveredLate(file, claim.run()));
      }
    }
    return true;
  }

  private boolean holdsIntent() {
    return records.openIntent(file).filter(intent -> intent.tag().equals(tag)).isPresent();
  }

  private Duration limit(StoredObject stored) {
    boolean direct = partner.sftp().orElseThrow().delivery() == SftpSettings.Mode.DIRECT;
    return direct ? STEP.plusSeconds(stored.bytes() / SLOWEST_BYTES_A_SECOND) : STEP;
  }

  /** Whether it removed the temporary file. One that stays is ignored by the partner. */
  static boolean takeBack(Delivery delivery) {
    try {
      return delivery.discard();
    } catch (JobFailure stillThere) {
      return false;
    }
  }
}
