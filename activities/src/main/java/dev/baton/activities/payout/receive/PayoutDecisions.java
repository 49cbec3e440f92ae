package dev.baton.activities.payout.receive;

import dev.baton.activities.decision.Decider;
import dev.baton.activities.partner.Partner;
import dev.baton.activities.partner.Partners;
import dev.baton.ledger.Signature;
import dev.baton.ledger.money.Fact;
import dev.baton.ledger.money.Inbox;
import dev.baton.ledger.money.PaymentFile;
import dev.baton.workflows.decision.Decided;
import dev.baton.workflows.decision.Decision;
import java.util.Set;

/** {@code baton payouts resolve}. A later word replaces an earlier one. */
public record PayoutDecisions(Mailroom mailroom, Partners partners) implements Decider {
  @Override
  public Set<Decision.Action> actions() {
    return Set.of(Decision.Action.PAID, Decision.Action.NOT_PAID);
  }

  @Override
  public Decided decide(Decision decision) {
    Signature signature = new Signature(decision.person(), decision.reason());
    String subject = decision.subject();
    boolean paid = decision.action() == Decision.Action.PAID;
    Inbox inbox = mailroom.inbox();
    PaymentFile file = inbox.doubts().fileOf(subject).file();
    Partner partner = partners.get(file.partner());
    mailroom.change(
        partner,
        () -> {
          inbox.doubts().check(subject, paid);
          var word =
              new Fact.Settled(subject, paid, "Decided " + signature, mailroom.clock().instant());
          mailroom.append(partner, word);
          inbox.verdicts().settle(word);
          mailroom.ledger().steering().record(paid ? "paid" : "not paid", subject, signature);
          return word;
        });
    mailroom.mirror().copy(partner.name());
    new Reminders(mailroom, partner).remind();
    String release = file.id().equals(subject) ? "--file " + subject : "--payee PAYEE";
    return Decided.done(
        subject
            + (paid
                ? " counts as paid."
                : " counts as not paid. Its money is held until the bank details change, or: baton payouts release %s %s --reason REASON"
                    .formatted(partner.name(), release)));
  }
}
