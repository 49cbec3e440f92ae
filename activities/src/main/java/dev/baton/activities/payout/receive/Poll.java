package dev.baton.activities.payout.receive;

import static dev.baton.ledger.money.Amounts.count;

import dev.baton.activities.job.JobFailure;
import dev.baton.activities.partner.Partner;
import dev.baton.activities.partner.sftp.SftpSettings;
import dev.baton.ledger.Output;
import dev.baton.ledger.money.Fact;
import dev.baton.ledger.money.ReplyFiles;
import dev.baton.ledger.money.Sightings;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Takes every reply that a bank has finished writing, and then judges its silence. */
final class Poll {
  /** A file that cannot be read gets this long to grow. */
  private static final Duration TO_GROW = Duration.ofMinutes(5);

  /** A whole file is applied at once, but stays for this long in case the bank adds to it. */
  private static final Duration TO_STAY = Duration.ofMinutes(1);

  private final Mailroom mailroom;
  private final Partner partner;
  private final Intake intake;
  private final List<Intake.Result> results = new ArrayList<>();

  Poll(Mailroom mailroom, Partner partner) {
    this.mailroom = mailroom;
    this.partner = partner;
    this.intake = new Intake(mailroom);
  }

  /** {@code isReport} tells the names that belong to other jobs. */
  Output run(Predicate<String> isReport) {
    SftpSettings sftp = partner.sftp().orElseThrow();
    if (sftp.downloadFolder()
        .replaceAll("/+$", "")
        .equals(sftp.uploadFolder().replaceAll("/+$", ""))) {
      throw JobFailure.halt(
          "%s has one folder for uploads and downloads, so receiving could remove a payment file. Give it two."
              .formatted(partner.name()));
    }
    Instant began = mailroom.clock().instant();
    for (ReplyFiles.ReplyFile file : mailroom.inbox().files().unread(partner.name())) {
      if (file.state() != ReplyFiles.State.SET_ASIDE) {
        results.add(intake.takeAgain(partner, file));
      }
    }
    JobFailure failure = null;
    try (Folder folder = new Folder(mailroom, partner)) {
      for (Sightings.Sighting seen : folder.look()) {
        try {
          if (!isReport.test(seen.name())) {
            take(folder, seen);
          }
        } catch (JobFailure ofThisFile) {
          // One file that the server will not give must not hide the others.
          if (ofThisFile.next() != JobFailure.Next.HALT) {
            throw ofThisFile;
          }
          failure = failure == null ? ofThisFile : failure;
        }
      }
    }
    mailroom.mirror().copy(partner.name());
    Silence silence = new Silence(mailroom, partner);
    int silent = failure != null || results.contains(Intake.Result.LEFT) ? 0 : silence.heard(began);
    new Reminders(mailroom, partner).remind();
    if (failure != null) {
      throw failure;
    }
    return output(silent);
  }

  private void take(Folder folder, Sightings.Sighting seen) {
    boolean young = !folder.unchangedFor(seen, TO_GROW);
    if (folder.temporary(seen)) {
      if (young) {
        results.add(Intake.Result.LEFT);
      }
      return;
    }
    Optional<Fact.Received> file = folder.fetch(seen, Mailroom.Section.REPLIES);
    if (!seen.taken()) {
      Intake.Result result =
          file.map(it -> intake.take(partner, it, young)).orElse(Intake.Result.LEFT);
      results.add(result);
      if (result == Intake.Result.LEFT) {
        return;
      }
    }
    if (folder.unchangedFor(seen, TO_STAY) || folder.modifiedBefore(seen, TO_STAY)) {
      folder.remove(seen, file.orElseThrow().object());
    }
  }

  private Output output(int silent) {
    long applied = Collections.frequency(results, Intake.Result.APPLIED);
    long aside = Collections.frequency(results, Intake.Result.SET_ASIDE);
    long left = Collections.frequency(results, Intake.Result.LEFT);
    String summary =
        (applied == 0 ? "no new replies" : count(applied, "reply file") + " applied")
            + (aside == 0 ? "" : ", " + aside + " set aside")
            + (left == 0 ? "" : ", " + left + " left, as the bank may still be writing")
            + (silent == 0 ? "" : ", " + count(silent, "file") + " paid by silence");
    return new Output(summary, Map.of(), applied + aside, null);
  }
}
