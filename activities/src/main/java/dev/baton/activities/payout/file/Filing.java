package dev.baton.activities.payout.file;

import static dev.baton.ledger.money.Amounts.count;
import static dev.baton.ledger.money.Amounts.money;

import dev.baton.activities.partner.Partner;
import dev.baton.activities.partner.Payments;
import dev.baton.activities.partner.bucket.Mirror;
import dev.baton.activities.partner.bucket.PartnerBucket;
import dev.baton.bankfiles.payment.Limits;
import dev.baton.ledger.Claim;
import dev.baton.ledger.Ledger;
import dev.baton.ledger.money.Batch;
import dev.baton.ledger.money.Batches;
import dev.baton.ledger.money.Books;
import dev.baton.ledger.money.Fact;
import dev.baton.ledger.money.FileIndex;
import dev.baton.ledger.money.Manifests;
import dev.baton.ledger.money.PaymentFile;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Puts a partner's unfiled payouts into files. It holds no lock while it writes. */
record Filing(Ledger ledger, PartnerBucket bucket, Mirror mirror, Partner partner, Clock clock) {
  /** Returns the job's summary. */
  String build(Claim claim) {
    List<PaymentFile> built = new ArrayList<>();
    String currency = partner.payments().currency().getCurrencyCode();
    mirror.check(partner.name());
    for (List<Batch.Range> runs = plan(); !runs.isEmpty(); runs = plan()) {
      for (Batch.Range run : runs) {
        Optional<PaymentFile> file = build(run, claim);
        if (file.isEmpty()) {
          break;
        }
        built.add(file.get());
      }
    }
    mirror.copy(partner.name());
    if (built.isEmpty()) {
      return "no payouts to file";
    }
    PaymentFile last = built.get(built.size() - 1);
    return "%s: %s of %s, due %s"
        .formatted(
            built.size() == 1 ? last.id() : built.get(0).id() + " to " + last.id(),
            count(built.stream().mapToLong(PaymentFile::payouts).sum(), "payout"),
            money(built.stream().mapToLong(PaymentFile::total).sum(), currency),
            last.valueDate());
  }

  /** Writes what the files would be, and records nothing, so it uses up no number. */
  String shadow() {
    Batches batches = ledger.books().batches();
    Instant now = clock.instant();
    return ledger
        .books()
        .locked(
            partner.name(),
            () -> {
              List<Batch.Range> runs =
                  batches.shadow(partner.name()).map(this::split).orElse(List.of());
              if (runs.isEmpty()) {
                return "shadow: no payouts to file";
              }
              Batch batch = runs.get(0).batch();
              FileFolder folder =
                  FileFolder.fresh(bucket, partner, "files", batch.businessDate().toString());
              FileIndex.Numbers numbers = numbers(now);
              for (Batch.Range run : runs) {
                Draft draft = Draft.of(partner.payments(), run, numbers, now);
                folder.put(draft.name(), out -> draft.write(batches, out));
                numbers =
                    new FileIndex.Numbers(
                        numbers.file() + 1, numbers.trace() + run.count(), numbers.inDay() + 1);
              }
              return "shadow, nothing booked: %s with %s of %s in %s"
                  .formatted(
                      count(runs.size(), "file"),
                      count(batch.payouts(), "payout"),
                      money(batch.total(), batch.currency()),
                      bucket.uri(folder.path()));
            });
  }

  private List<Batch.Range> plan() {
    return ledger
        .books()
        .locked(partner.name(), () -> unfiled().map(this::split).orElse(List.of()));
  }

  /** Empty if a compile has taken the payouts apart, or another attempt has filed them. */
  private Optional<PaymentFile> build(Batch.Range run, Claim claim) {
    Books books = ledger.books();
    Instant now = clock.instant();
    FileIndex.Numbers numbers = numbers(now);
    Draft draft = Draft.of(partner.payments(), run, numbers, now);
    FileFolder folder = FileFolder.fresh(bucket, partner, "files", String.valueOf(numbers.file()));
    try {
      folder.putFile(partner, draft.name(), out -> draft.write(books.batches(), out));
    } catch (IllegalArgumentException payoutsDisagree) {
      if (isNext(run)) {
        throw payoutsDisagree;
      }
      return Optional.empty();
    }
    for (Manifests.Part part : Manifests.Part.values()) {
      folder.put(part.object(), out -> books.manifests().write(run, part, out));
    }
    PaymentFile file = draft.storedIn(folder);
    return books.locked(
        partner.name(),
        () -> {
          mirror.check(partner.name());
          if (!isNext(run) || !numbers.equals(numbers(now))) {
            return Optional.empty();
          }
          return ledger
              .attempts()
              .fenced(
                  claim,
                  () -> {
                    books.files().record(partner.name(), new Fact.Built(file, folder.objects()));
                    return Optional.of(file);
                  });
        });
  }

  private boolean isNext(Batch.Range run) {
    return unfiled().filter(rest -> rest.firstReference().equals(run.firstReference())).isPresent();
  }

  private Optional<Batch.Range> unfiled() {
    return ledger.books().batches().unfiled(partner.name());
  }

  private List<Batch.Range> split(Batch.Range range) {
    Limits limits = partner.payments().writer().limits();
    return ledger.books().batches().split(range, limits.maxCount(), limits.maxTotal());
  }

  private FileIndex.Numbers numbers(Instant now) {
    Payments payments = partner.payments();
    Instant dayStart =
        LocalDate.ofInstant(now, payments.zone()).atStartOfDay(payments.zone()).toInstant();
    return ledger
        .books()
        .fileIndex()
        .next(partner.name(), payments.firstFileNumber(), payments.firstTraceNumber(), dayStart);
  }
}
