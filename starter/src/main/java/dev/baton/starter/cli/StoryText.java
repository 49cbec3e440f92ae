package dev.baton.starter.cli;

import dev.baton.ledger.money.Amounts;
import dev.baton.ledger.money.Earning;
import dev.baton.ledger.money.Holds;
import dev.baton.ledger.money.Story;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;

/** A payee's story, for people. */
final class StoryText {
  private final Story story;
  private final List<String> lines = new ArrayList<>();

  private StoryText(Story story) {
    this.story = story;
  }

  static String of(Story story) {
    return new StoryText(story).tell();
  }

  static String of(Holds.Hold hold) {
    return hold.reason() + (hold.subject() == null ? "" : " (" + hold.subject() + ")");
  }

  private String tell() {
    lines.add(story.payee() + " at " + story.partner());
    if (story.earlierPayouts() > 0) {
      lines.add(Amounts.count(story.earlierPayouts(), "earlier payout") + " left out; see --last");
    }
    story.payouts().forEach(this::payout);
    Story.Parts open = story.open();
    String total = Amounts.money(open.total(), story.currency());
    if (!story.holds().isEmpty()) {
      lines.add("Held: " + total);
    } else if (open.earningCount() > 0 || !open.credits().isEmpty()) {
      lines.add("Carried forward: " + total);
    }
    parts(open);
    story.holds().forEach(hold -> lines.add("  because " + of(hold)));
    if (story.holds().stream().anyMatch(hold -> hold.subject() != null)) {
      lines.add(
          "To pay all the same: baton payouts release %s --payee %s --reason REASON"
              .formatted(story.partner(), story.payee()));
    }
    return String.join("\n", lines);
  }

  private void payout(Story.Payout payout) {
    lines.add(
        "%s  payout %s of %s to %s: %s%s"
            .formatted(
                payout.businessDate(),
                payout.reference(),
                money(payout.amount()),
                payout.account(),
                payout.state(),
                payout.paidBySilence() ? ", by the bank's silence" : ""));
    parts(payout.parts());
    lines.add("  compiled by " + payout.run());
    if (payout.file() != null) {
      lines.add(
          "  in the file %s for %s%s"
              .formatted(
                  payout.file(),
                  payout.valueDate(),
                  payout.deliveredAt() == null ? "" : ", delivered " + time(payout.deliveredAt())));
    }
    for (Story.Said said : payout.replies()) {
      lines.add(
          "  %s %s%s: %s%s"
              .formatted(
                  said.date(),
                  said.ofFile() ? "file " : "",
                  said.meaning(),
                  said.detail(),
                  said.source() == null ? "" : ", in " + said.source()));
    }
    for (Story.Credit credit : payout.givenBack()) {
      lines.add(
          "  %s %s %s%s"
              .formatted(
                  credit.amount() > 0 ? "owed again" : "paid after all",
                  time(credit.at()),
                  money(credit.amount()),
                  credit.payout() == null ? "" : ", taken up by " + credit.payout()));
    }
  }

  private void parts(Story.Parts parts) {
    long leftOut = parts.earningCount() - parts.earnings().size();
    if (leftOut > 0) {
      lines.add("  " + Amounts.count(leftOut, "earlier earning") + " left out; see --last");
    }
    for (Earning earning : parts.earnings()) {
      lines.add(part("earned", earning.earnedAt(), earning.amount(), earning.key()));
    }
    for (Story.Credit credit : parts.credits()) {
      lines.add(part("credit", credit.at(), credit.amount(), "from " + credit.source()));
    }
  }

  private String part(String what, Instant at, long amount, String whence) {
    return "  %s %s %16s  %s".formatted(what, time(at), money(amount), whence);
  }

  private String money(long amount) {
    return Amounts.money(amount, story.currency());
  }

  private static Instant time(Instant time) {
    return time.truncatedTo(ChronoUnit.SECONDS);
  }
}
