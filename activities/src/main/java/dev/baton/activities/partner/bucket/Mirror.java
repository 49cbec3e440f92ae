package dev.baton.activities.partner.bucket;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.baton.activities.job.JobFailure;
import dev.baton.ledger.money.Journal;
import dev.baton.ledger.money.Journal.Entry;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** The bucket's copy of each partner's journal, by which a restored ledger is found out. */
public final class Mirror {
  private final Journal journal;
  private final PartnerBucket bucket;

  public Mirror(Journal journal, PartnerBucket bucket) {
    this.journal = journal;
    this.bucket = bucket;
  }

  /**
   * Halts the job if the bucket knows something that the ledger does not. Call it before appending,
   * in the partner's lock or out of it. It reads two objects, however long the journal is.
   */
  public void check(String partner) {
    long copied = journal.copiedUpTo(partner);
    for (long number = Math.max(1, copied); ; number++) {
      Optional<Entry> kept = find(partner, number);
      if (kept.isEmpty()) {
        if (number == copied) {
          throw lost(partner, number);
        }
        return;
      }
      // The ledger is read second: whatever another worker has copied, it committed first.
      if (!journal.find(partner, number).equals(kept)) {
        throw restored(partner, number);
      }
    }
  }

  /**
   * Copies the entries that the bucket lacks, in order. Call it after committing, and before any
   * step that the bank can see. Workers may do so at the same time.
   */
  public void copy(String partner) {
    if (TransactionSynchronizationManager.isActualTransactionActive()) {
      throw new IllegalStateException("Commit first: a fact in the bucket cannot be rolled back.");
    }
    for (Entry entry : journal.toCopy(partner)) {
      if (!bucket.create(object(partner, entry.number()), entry.json().getBytes(UTF_8))
          && !find(partner, entry.number()).equals(Optional.of(entry))) {
        throw restored(partner, entry.number());
      }
      journal.copied(partner, entry.number());
    }
  }

  /** The bucket's entries after that number, in order. Halts the job if one is missing. */
  public List<Entry> after(String partner, long number) {
    long last =
        bucket.list(folder(partner)).stream()
            .map(name -> name.substring(folder(partner).length()))
            .filter(name -> name.matches("\\d{10}"))
            .mapToLong(Long::parseLong)
            .max()
            .orElse(0);
    List<Entry> entries = new ArrayList<>();
    for (long next = number + 1; next <= last; next++) {
      long wanted = next;
      entries.add(find(partner, wanted).orElseThrow(() -> lost(partner, wanted)));
    }
    return entries;
  }

  private Optional<Entry> find(String partner, long number) {
    return bucket
        .find(object(partner, number))
        .map(bytes -> new Entry(number, new String(bytes, UTF_8)));
  }

  private JobFailure restored(String partner, long number) {
    return JobFailure.halt(
        ("The bucket knows more of %s than the ledger does (%s), so the ledger was restored from a"
                + " backup and could pay twice. Run baton files import %s, then start again.")
            .formatted(partner, bucket.uri(object(partner, number)), partner));
  }

  private JobFailure lost(String partner, long number) {
    return JobFailure.halt(
        ("%s is gone, and a restored ledger could pay twice without it. Check baton.payments.bucket,"
                + " or restore the object and keep lifecycle rules away from payments/.")
            .formatted(bucket.uri(object(partner, number))));
  }

  private static String object(String partner, long number) {
    return folder(partner) + String.format(Locale.ROOT, "%010d", number);
  }

  private static String folder(String partner) {
    return PartnerBucket.folder(partner) + "journal/";
  }
}
