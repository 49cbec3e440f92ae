package dev.baton.activities.payout.receive;

import dev.baton.activities.partner.Partner;
import dev.baton.activities.payout.restore.Replay;
import dev.baton.ledger.money.Fact;
import dev.baton.ledger.money.FileRecord;
import dev.baton.ledger.money.Inbox;
import dev.baton.ledger.money.Matching;
import dev.baton.ledger.money.ReplyFiles;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Enters a stored reply file in the ledger. Its fact, its replies, the money that they free and
 * their alerts are one transaction, so a crash leaves all of it or none.
 */
public record Intake(Mailroom mailroom) implements Replay {
  /** What became of a file. */
  enum Result {
    APPLIED,
    SET_ASIDE,
    REPEAT,
    /** Nothing was entered, as the bank may still be writing it. */
    LEFT
  }

  Result take(Partner partner, Fact.Received file, boolean young) {
    Inbox inbox = mailroom.inbox();
    return inbox.matching(
        staged -> {
          Reading reading =
              known(partner, file) ? null : Reading.of(mailroom, partner, file, false, staged);
          if (young && reading instanceof Reading.Unsound unsound && unsound.mayBeCutShort()) {
            return Result.LEFT;
          }
          return mailroom.change(
              partner,
              () -> {
                inbox.arrivals().add(partner.name(), file);
                if (reading == null || known(partner, file)) {
                  return Result.REPEAT;
                }
                mailroom.append(partner, file);
                return enter(
                    partner, file, reading, staged, fact -> mailroom.append(partner, fact));
              });
        });
  }

  /** If the file can be read now, the journal gets its fact a second time. */
  Result takeAgain(Partner partner, ReplyFiles.ReplyFile wanted) {
    Fact.Received file = wanted.received();
    boolean despiteFaults = wanted.state() == ReplyFiles.State.TO_READ_DESPITE_FAULTS;
    return mailroom
        .inbox()
        .matching(
            staged -> {
              Reading reading = Reading.of(mailroom, partner, file, despiteFaults, staged);
              return mailroom.change(
                  partner,
                  () -> {
                    if (!mailroom.inbox().files().find(wanted.id()).equals(Optional.of(wanted))) {
                      return Result.REPEAT;
                    }
                    if (reading instanceof Reading.Sound) {
                      mailroom.append(partner, file);
                    }
                    return enter(
                        partner, file, reading, staged, fact -> mailroom.append(partner, fact));
                  });
            });
  }

  @Override
  public boolean replay(Partner partner, Fact fact) {
    Inbox inbox = mailroom.inbox();
    if (fact instanceof Fact.Settled word) {
      inbox.verdicts().settle(word);
    } else if (fact instanceof Fact.Received file) {
      boolean again = !inbox.arrivals().add(partner.name(), file);
      if (!Mailroom.Section.REPORTS.holds(partner, file)
          && partner.paying().isPresent()
          && !applied(partner, file)) {
        inbox.matching(
            staged ->
                enter(
                    partner,
                    file,
                    Reading.of(mailroom, partner, file, again, staged),
                    staged,
                    later -> {}));
      }
    } else {
      return false;
    }
    return true;
  }

  private Result enter(
      Partner partner,
      Fact.Received file,
      Reading reading,
      Matching staged,
      Consumer<Fact> journal) {
    Inbox inbox = mailroom.inbox();
    String name = partner.name();
    if (reading instanceof Reading.Unsound unsound) {
      inbox.files().put(name, file, ReplyFiles.State.SET_ASIDE, unsound.why());
      return Result.SET_ASIDE;
    }
    String id = ReplyFiles.id(name, file);
    inbox.files().put(name, file, ReplyFiles.State.APPLIED, null);
    staged.match(name, file, ((Reading.Sound) reading).statusReport());
    List<FileRecord> answered =
        inbox
            .verdicts()
            .after(
                id,
                before -> {
                  var proof =
                      new Fact.Delivered(
                          before.file().id(), "The bank answered it in " + id + ".", file.at());
                  mailroom.ledger().books().files().apply(proof);
                  journal.accept(proof);
                });
    new Notices(mailroom, name, id).tell(answered);
    return Result.APPLIED;
  }

  private boolean known(Partner partner, Fact.Received file) {
    return mailroom.inbox().files().find(ReplyFiles.id(partner.name(), file)).isPresent();
  }

  private boolean applied(Partner partner, Fact.Received file) {
    return mailroom
        .inbox()
        .files()
        .find(ReplyFiles.id(partner.name(), file))
        .filter(found -> found.state() == ReplyFiles.State.APPLIED)
        .isPresent();
  }
}
