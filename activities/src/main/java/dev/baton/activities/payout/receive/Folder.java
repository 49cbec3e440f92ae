package dev.baton.activities.payout.receive;

import com.google.common.hash.Hashing;
import com.google.common.io.ByteStreams;
import dev.baton.activities.job.JobFailure;
import dev.baton.activities.partner.Partner;
import dev.baton.activities.partner.bucket.PartnerBucket;
import dev.baton.activities.partner.sftp.RemoteFile;
import dev.baton.activities.partner.sftp.SftpSession;
import dev.baton.bankfiles.BankFiles;
import dev.baton.ledger.money.Fact;
import dev.baton.ledger.money.Sightings;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/** One visit to a partner's download folder. It never waits: a later visit sees what has grown. */
final class Folder implements AutoCloseable {
  private static final Pattern TEMPORARY =
      Pattern.compile(
          "(?i)[.~].*|.*([._](part|partial|filepart|tmp|temp|writing|inprogress|uploading)|~)");
  private static final int REMOVALS_REFUSED = 10;

  /** A server's clock can be in the wrong zone, but not this wrong. */
  private static final Duration SKEW = Duration.ofDays(1);

  private final Mailroom mailroom;
  private final Partner partner;
  private final SftpSession session;
  private final Map<String, RemoteFile> files = new HashMap<>();
  private int refusals;

  Folder(Mailroom mailroom, Partner partner) {
    this.mailroom = mailroom;
    this.partner = partner;
    this.session = partner.connect();
  }

  List<Sightings.Sighting> look() {
    Map<String, String> stamps = new HashMap<>();
    for (RemoteFile file : session.list()) {
      files.put(file.name(), file);
      stamps.put(
          file.name(), file.size().orElse(-1L) + " " + file.modified().orElse(Instant.EPOCH));
    }
    return mailroom.inbox().sightings().look(partner.name(), stamps);
  }

  boolean temporary(Sightings.Sighting seen) {
    return TEMPORARY.matcher(seen.name()).matches()
        || seen.name().endsWith(partner.sftp().orElseThrow().temporarySuffix());
  }

  /** Whether it has certainly kept its size and time for that long. */
  boolean unchangedFor(Sightings.Sighting seen, Duration time) {
    return !mailroom.clock().instant().isBefore(seen.since().plus(time))
        || modifiedBefore(seen, SKEW);
  }

  /** By the server's clock. */
  boolean modifiedBefore(Sightings.Sighting seen, Duration ago) {
    return listed(seen)
        .modified()
        .filter(at -> !mailroom.clock().instant().isBefore(at.plus(ago)))
        .isPresent();
  }

  /** Its copy in the bucket, which is made if need be. Empty if it changed or went meanwhile. */
  Optional<Fact.Received> fetch(Sightings.Sighting seen, Mailroom.Section section) {
    Instant now = mailroom.clock().instant();
    if (seen.object() != null && seen.sha256() != null) {
      return Optional.of(new Fact.Received(seen.name(), seen.sha256(), seen.object(), now));
    }
    Optional<Fact.Received> copy =
        listed(seen).size().orElse(0L) > BankFiles.MAX_BYTES
            ? Optional.of(oversized(seen))
            : session.read(listed(seen)).flatMap(bytes -> store(seen, section, bytes));
    copy.ifPresent(it -> mailroom.inbox().sightings().fetched(partner.name(), seen, it));
    return copy;
  }

  /** Removes a file that the ledger has, if the server allows it and it has not changed. */
  void remove(Sightings.Sighting seen, String object) {
    if (partner.shadow()
        || refusals == REMOVALS_REFUSED
        || object.startsWith(Mailroom.Section.OVERSIZED.prefix(partner))) {
      return;
    }
    mailroom.mirror().copy(partner.name());
    if (!stillAsListed(seen)) {
      return;
    }
    try {
      session.remove(seen.name());
      mailroom.inbox().sightings().forget(partner.name(), seen.name());
    } catch (JobFailure kept) {
      // Some banks clear their folders themselves. Its sighting keeps it from being fetched again.
      refusals++;
    }
  }

  private Optional<Fact.Received> store(
      Sightings.Sighting seen, Mailroom.Section section, InputStream bytes) {
    String object = mailroom.newObject(partner, section);
    PartnerBucket.Stored stored;
    try (bytes) {
      stored =
          mailroom
              .bucket()
              .create(
                  object, out -> ByteStreams.limit(bytes, BankFiles.MAX_BYTES + 1).transferTo(out))
              .orElseThrow(() -> JobFailure.retry("Cloud Storage lost the answer to a write."));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    if (stored.bytes() > BankFiles.MAX_BYTES) {
      return Optional.of(oversized(seen));
    }
    // Some banks take a file away as soon as it is downloaded, so one that is gone has not changed.
    boolean changed = current(seen).filter(now -> !now.equals(listed(seen))).isPresent();
    return changed
        ? Optional.empty()
        : Optional.of(
            new Fact.Received(seen.name(), stored.sha256(), object, mailroom.clock().instant()));
  }

  private Fact.Received oversized(Sightings.Sighting seen) {
    return new Fact.Received(
        seen.name(),
        Hashing.sha256().hashUnencodedChars(seen.name()).toString(),
        mailroom.newObject(partner, Mailroom.Section.OVERSIZED),
        mailroom.clock().instant());
  }

  private boolean stillAsListed(Sightings.Sighting seen) {
    return current(seen).equals(Optional.of(listed(seen)));
  }

  /** A server's stat can be forbidden, or differ from its listing. Then the listing decides. */
  private Optional<RemoteFile> current(Sightings.Sighting seen) {
    return session
        .stat(seen.name())
        .filter(listed(seen)::equals)
        .or(() -> session.list().stream().filter(it -> it.name().equals(seen.name())).findAny());
  }

  private RemoteFile listed(Sightings.Sighting seen) {
    return Objects.requireNonNull(files.get(seen.name()));
  }

  @Override
  public void close() {
    session.close();
  }
}
