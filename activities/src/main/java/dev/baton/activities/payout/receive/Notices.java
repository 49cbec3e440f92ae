package dev.baton.activities.payout.receive;

import static dev.baton.ledger.money.Amounts.count;

import dev.baton.ledger.alert.Event;
import dev.baton.ledger.money.FileRecord;
import dev.baton.ledger.money.News;
import dev.baton.ledger.money.PaymentFile;
import java.util.ArrayList;
import java.util.List;

/**
 * Alerts on what one reply file says for the first time: one alert of each kind, however many
 * payouts.
 */
record Notices(Mailroom mailroom, String partner, String source) {
  /** The files are as they were before the reply. */
  void tell(List<FileRecord> answered) {
    News news = mailroom.inbox().news(source);
    List<String> refused = new ArrayList<>();
    List<String> revived = new ArrayList<>();
    List<String> conflicts = new ArrayList<>();
    for (FileRecord before : answered) {
      PaymentFile file = before.file();
      news.refusal(file)
          .ifPresent(
              code ->
                  refused.add(
                      "%s with %s (%s)"
                          .formatted(file.id(), count(file.payouts(), "payout"), code)));
      if (before.state() == FileRecord.State.BUILT || before.state() == FileRecord.State.VOIDED) {
        revived.add(file.id());
      }
      if (news.conflictsOver(file)) {
        conflicts.add("the file " + file.id());
      }
    }
    news.conflicts().map(Notices::text).ifPresent(conflicts::add);
    raise(
        Event.FILE_REFUSED,
        refused,
        "refused %s. The money is held until the cause is mended and it is released: baton payouts release PARTNER --file FILE --reason REASON");
    raise(
        Event.FILE_REVIVED,
        revived,
        "has answered %s, which had been voided or called not delivered. Money that was paid again since is set against its payees' next earnings.");
    raise(
        Event.REPLIES_CONFLICT,
        conflicts,
        "has said something of %s that disagrees with an earlier reply or a person's word. Ask the bank. Money that it says it paid is not paid again.");
    raise(
        Event.PAYOUTS_FAILED,
        news.failed().filter(group -> refused.isEmpty()).map(Notices::text).stream().toList(),
        "refused or returned %s. The money is held until the payee's details change or it is released.");
    raise(
        Event.DETAILS_CHANGED,
        news.changed().map(Notices::text).stream().toList(),
        "asks you to correct the bank details of %s. The corrections are in the stored file.");
    long unmatched = news.unmatched();
    raise(
        Event.REPLY_UNMATCHED,
        unmatched == 0 ? List.of() : List.of(count(unmatched, "item")),
        "sent %s that may be about a payout or file, but cannot be matched to one. Silence makes no earlier payout paid until this is dismissed.");
  }

  private void raise(Event event, List<String> subjects, String sentence) {
    if (!subjects.isEmpty()) {
      String cause =
          "In "
              + source
              + ", "
              + partner
              + " "
              + sentence.formatted(String.join(" and ", subjects));
      mailroom.ledger().outbox().raise(mailroom.alert(event, partner, source, cause));
    }
  }

  private static String text(News.Group group) {
    return "%s of %s: %s%s"
        .formatted(
            count(group.count(), "payout"),
            group.total(),
            String.join(", ", group.examples()),
            group.count() > group.examples().size() ? " and others" : "");
  }
}
