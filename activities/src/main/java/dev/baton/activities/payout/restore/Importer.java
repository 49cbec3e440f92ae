package dev.baton.activities.payout.restore;

import static dev.baton.ledger.money.Amounts.count;

import dev.baton.activities.decision.Decider;
import dev.baton.activities.partner.Partner;
import dev.baton.activities.partner.Partners;
import dev.baton.activities.partner.bucket.Mirror;
import dev.baton.ledger.Ledger;
import dev.baton.ledger.Signature;
import dev.baton.ledger.money.Books;
import dev.baton.ledger.money.Fact;
import dev.baton.ledger.money.FileRecord;
import dev.baton.ledger.money.Journal;
import dev.baton.workflows.Refusal;
import dev.baton.workflows.decision.Decided;
import dev.baton.workflows.decision.Decision;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * {@code baton files import}. Each entry is one transaction, and jobs keep halting until the last
 * is in, so it may stop anywhere and be typed again.
 */
public record Importer(Ledger ledger, Partners partners, Mirror mirror, List<Replay> replays)
    implements Decider {
  @Override
  public Set<Decision.Action> actions() {
    return Set.of(Decision.Action.IMPORT);
  }

  @Override
  public Decided decide(Decision decision) {
    Partner partner = partners.get(decision.subject());
    String name = partner.name();
    Books books = ledger.books();
    List<Fact> replayed = new ArrayList<>();
    // From the last copied entry on, which shows that the two journals are one and the same.
    for (Journal.Entry entry :
        mirror.after(name, Math.max(0, books.journal().copiedUpTo(name) - 1))) {
      if (books.locked(name, () -> restore(partner, entry))) {
        replayed.add(entry.fact());
      }
    }
    mirror.check(name);
    mirror.copy(name);
    if (replayed.isEmpty()) {
      return Decided.done("The ledger already knows all that the bucket holds of " + name + ".");
    }
    String what =
        "%s of the journal, with %s"
            .formatted(
                count(replayed.size(), "fact"),
                count(replayed.stream().filter(Fact.Built.class::isInstance).count(), "file"));
    ledger.steering().record("import", name, new Signature(decision.person(), what));
    List<String> unknown =
        books.files().in(name, FileRecord.State.UNKNOWN).stream()
            .map(it -> it.file().id())
            .toList();
    return Decided.done(
        "Imported %s, for %s. %sThen start the halted runs again."
            .formatted(
                what,
                name,
                unknown.isEmpty()
                    ? "No file is unknown. "
                    : "Ask the bank about "
                        + String.join(", ", unknown)
                        + ", and use baton files resolve. "));
  }

  private boolean restore(Partner partner, Journal.Entry entry) {
    Journal journal = ledger.books().journal();
    Optional<Journal.Entry> known = journal.find(partner.name(), entry.number());
    if (known.isPresent()) {
      if (!known.get().equals(entry)) {
        throw new Refusal(
            ("Entry %d of %s's journal differs between the ledger and the bucket, so two ledgers have"
                    + " written to it. Stop the workers of any other, restore this one from a backup"
                    + " older than that entry or start an empty one, and import again.")
                .formatted(entry.number(), partner.name()));
      }
      return false;
    }
    Fact fact = entry.fact();
    if (replays.stream().noneMatch(replay -> replay.replay(partner, fact))) {
      throw new Refusal(
          "This worker cannot replay entry %d of %s's journal."
              .formatted(entry.number(), partner.name()));
    }
    journal.restore(partner.name(), entry);
    return true;
  }
}
