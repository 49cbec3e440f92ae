package dev.baton.activities.payout.send;

import dev.baton.activities.job.JobContext;
import dev.baton.activities.job.JobFailure;
import dev.baton.activities.job.JobKind;
import dev.baton.activities.partner.Partner;
import dev.baton.activities.partner.Partners;
import dev.baton.definitions.spec.SendSpec;
import dev.baton.ledger.Claim;
import dev.baton.ledger.Output;
import dev.baton.ledger.money.Fact;
import dev.baton.ledger.money.FileRecord;
import dev.baton.ledger.money.FileRecord.State;
import dev.baton.ledger.money.PaymentFile;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Delivers a partner's files in order. None goes while an earlier one is in doubt. */
public final class SendJob implements JobKind.Whole<SendSpec> {
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(5);
  private static final long POLL_MILLIS = 50;

  private final Partners partners;
  private final Records records;

  public SendJob(Partners partners, Records records) {
    this.partners = partners;
    this.records = records;
  }

  @Override
  public Class<SendSpec> specType() {
    return SendSpec.class;
  }

  @Override
  public Output run(SendSpec spec, JobContext context) throws InterruptedException {
    Partner partner = partners.get(spec.partner());
    if (partner.shadow()) {
      return Output.of("shadow: nothing is sent");
    }
    records.mirror().check(partner.name());
    records.mirror().copy(partner.name());
    List<String> done = new ArrayList<>();
    for (List<FileRecord> unsent = unsent(partner); !unsent.isEmpty(); unsent = unsent(partner)) {
      FileRecord next = unsent.get(0);
      PaymentFile file = next.file();
      records.books().senders().add(file.id(), context.claim());
      if (next.state() == State.UNKNOWN) {
        awaitOutcome(file, context);
      } else if (records.overdue(partner, file)) {
        if (voidOverdue(next, context.claim())) {
          done.add("voided " + file.id());
        }
      } else if (new Handover(records, partner, next, context.claim()).deliver()) {
        done.add("sent " + file.id());
      }
    }
    new ReportDelivery(records, partner).deliverAll().forEach(name -> done.add("sent " + name));
    return Output.of(summary(done));
  }

  private List<FileRecord> unsent(Partner partner) {
    return records.books().files().in(partner.name(), State.BUILT, State.UNKNOWN);
  }

  /** Waits for an attempt that is at work on the file, and halts if it stays unknown. */
  private void awaitOutcome(PaymentFile file, JobContext context) throws InterruptedException {
    Optional<Fact.Intended> intent = records.openIntent(file);
    long end =
        System.nanoTime() + Math.min(LONGEST_WAIT.toNanos(), context.timeLimit().toNanos() / 2);
    while (records.books().senders().anyShowing(file.id()) && System.nanoTime() - end < 0) {
      Thread.sleep(POLL_MILLIS);
    }
    if (intent.isPresent() && intent.equals(records.openIntent(file))) {
      throw JobFailure.halt(FileAlerts.unknown(file));
    }
  }

  private boolean voidOverdue(FileRecord seen, Claim claim) {
    PaymentFile file = seen.file();
    if (seen.intents() > 0) {
      // Voiding pays again under new references, which no bank could tell from new payouts.
      throw JobFailure.halt(
          ("%s was due on %s, so it cannot be sent now, and an earlier attempt tried to deliver it."
                  + " Once the bank confirms that it has not got %s: baton files void %s --reason REASON")
              .formatted(file.id(), file.valueDate(), file.name(), file.id()));
    }
    return records.change(
        file.partner(),
        () ->
            records.fenced(
                claim,
                () -> {
                  if (!records.current(file).equals(seen)) {
                    return false;
                  }
                  String why = "Its value date passed before any attempt to send it.";
                  records.record(file, new Fact.Voided(file.id(), why, records.clock().instant()));
                  records.ledger().outbox().raise(FileAlerts.voided(file, claim.run()));
                  return true;
                }));
  }

  private static String summary(List<String> done) {
    int shown = Math.min(5, done.size());
    return done.isEmpty()
        ? "nothing to send"
        : String.join(", ", done.subList(0, shown))
            + (done.size() > shown ? " and " + (done.size() - shown) + " more" : "");
  }
}
