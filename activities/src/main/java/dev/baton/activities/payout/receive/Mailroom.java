package dev.baton.activities.payout.receive;

import dev.baton.activities.partner.Partner;
import dev.baton.activities.partner.bucket.Mirror;
import dev.baton.activities.partner.bucket.PartnerBucket;
import dev.baton.bankfiles.BankFiles;
import dev.baton.bankfiles.reply.UnreadableFile;
import dev.baton.ledger.Ledger;
import dev.baton.ledger.alert.Alert;
import dev.baton.ledger.alert.Event;
import dev.baton.ledger.money.Fact;
import dev.baton.ledger.money.Inbox;
import java.io.InputStream;
import java.time.Clock;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.UUID;
import java.util.function.Supplier;

/** Where received files are kept: their bytes in the bucket, and their records in the ledger. */
public record Mailroom(Ledger ledger, PartnerBucket bucket, Mirror mirror, Clock clock) {
  /** An object's folder tells an import how to treat it. */
  enum Section {
    REPLIES,
    REPORTS,
    /** It has no bytes: the file stays on the server. */
    OVERSIZED;

    String prefix(Partner partner) {
      return PartnerBucket.folder(partner.name())
          + "received/"
          + name().toLowerCase(Locale.ROOT)
          + "/";
    }

    boolean holds(Partner partner, Fact.Received file) {
      return file.object().startsWith(prefix(partner));
    }
  }

  Inbox inbox() {
    return ledger.books().inbox();
  }

  /** Not the bank's name for the file, which may hold an account number. */
  String newObject(Partner partner, Section section) {
    return section.prefix(partner)
        + LocalDate.ofInstant(clock.instant(), ZoneOffset.UTC)
        + "/"
        + UUID.randomUUID();
  }

  /** Decrypted and verified, or {@link UnreadableFile} or {@code UntrustedFile}. */
  InputStream open(Partner partner, Fact.Received file) {
    if (Section.OVERSIZED.holds(partner, file)) {
      throw new UnreadableFile(
          "It is larger than 4 GiB, which is the limit, and is still on the server.");
    }
    Supplier<InputStream> stored = () -> bucket.read(file.object());
    return partner.pgp().map(pgp -> pgp.open(stored, BankFiles.MAX_BYTES)).orElseGet(stored);
  }

  /** Makes a change with the partner locked, unless the ledger was restored. */
  <T> T change(Partner partner, Supplier<T> change) {
    return ledger
        .books()
        .locked(
            partner.name(),
            () -> {
              mirror.check(partner.name());
              return change.get();
            });
  }

  void append(Partner partner, Fact fact) {
    ledger.books().journal().append(partner.name(), fact);
  }

  /** It names no run, whose end would resolve it, and goes with the pipeline that pays. */
  Alert alert(Event event, String partner, String subject, String cause) {
    String pipeline =
        ledger
            .books()
            .compiles()
            .last(partner, false)
            .map(last -> last.run().pipeline())
            .orElse(partner);
    return Alert.of(event, pipeline, cause)
        .withKey(Alert.key(event, partner + " " + subject))
        .withCommand("baton replies list " + partner);
  }
}
