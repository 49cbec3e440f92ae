package dev.baton.activities.payout.send;

import dev.baton.activities.partner.Partner;
import dev.baton.activities.partner.bucket.Mirror;
import dev.baton.activities.partner.bucket.PartnerBucket;
import dev.baton.activities.payout.file.FileFolder;
import dev.baton.ledger.Claim;
import dev.baton.ledger.Ledger;
import dev.baton.ledger.money.Books;
import dev.baton.ledger.money.Fact;
import dev.baton.ledger.money.FileRecord;
import dev.baton.ledger.money.PaymentFile;
import java.time.Clock;
import java.time.LocalDate;
import java.util.Optional;
import java.util.function.Supplier;

/** What sending reads and writes, apart from the partner's server. */
public record Records(Ledger ledger, PartnerBucket bucket, Mirror mirror, Clock clock) {
  /** Makes a change with the partner locked, unless the ledger was restored, and copies it. */
  <T> T change(String partner, Supplier<T> change) {
    T result = checked(partner, change);
    mirror.copy(partner);
    return result;
  }

  /** The same, leaving the copy to the caller. */
  <T> T checked(String partner, Supplier<T> change) {
    return books()
        .locked(
            partner,
            () -> {
              mirror.check(partner);
              return change.get();
            });
  }

  <T> T fenced(Claim claim, Supplier<T> writes) {
    return ledger.attempts().fenced(claim, writes);
  }

  Books books() {
    return ledger.books();
  }

  FileRecord current(PaymentFile file) {
    return books().files().find(file.id()).orElseThrow();
  }

  Optional<Fact.Intended> openIntent(PaymentFile file) {
    return books().fileIndex().openIntent(file.id());
  }

  void record(PaymentFile file, Fact fact) {
    books().files().record(file.partner(), fact);
  }

  FileFolder folder(PaymentFile file) {
    return new FileFolder(bucket, file.folder(), books().fileIndex().objects(file.id()));
  }

  boolean overdue(Partner partner, PaymentFile file) {
    return file.valueDate()
        .isBefore(LocalDate.ofInstant(clock.instant(), partner.payments().zone()));
  }
}
