package dev.baton.activities.payout.compile;

import static java.util.stream.Collectors.joining;

import dev.baton.activities.tick.Periodic;
import dev.baton.ledger.Ledger;
import dev.baton.ledger.Task;
import dev.baton.ledger.alert.Alert;
import dev.baton.ledger.alert.Event;
import dev.baton.ledger.money.Amounts;
import dev.baton.ledger.money.Compiles;
import dev.baton.ledger.money.Holds;
import dev.baton.ledger.money.Terms;
import dev.baton.workflows.RunId;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** Alerts once a day for each partner that holds a payee, and resolves what is over. */
public final class HeldMoney implements Periodic {
  private static final int CAUSES_SHOWN = 5;

  private final Ledger ledger;

  public HeldMoney(Ledger ledger) {
    this.ledger = ledger;
  }

  @Override
  public Duration period() {
    return Duration.ofMinutes(5);
  }

  @Override
  public void tick(Instant now) {
    for (String partner : ledger.books().partners()) {
      ledger.books().compiles().last(partner, false).ifPresent(last -> remind(partner, last));
    }
  }

  /** Each run that finds new differences opens an episode, which ends when none is left. */
  static Alert changed(Ledger ledger, Terms terms, int keys) {
    RunId run = terms.run().id();
    return alert(
            ledger,
            Event.EARNINGS_CHANGED,
            terms.partner(),
            ("%s found %s of %s changed or gone in the source. What was booked stands, and the payees"
                    + " are held until the source agrees again or they are released.")
                .formatted(run, Amounts.count(keys, "booked earning"), terms.partner()))
        .withKey(changedKeys(terms.partner()) + run)
        .withCommand("baton payouts held " + terms.partner());
  }

  /**
   * About the partner, so that the end of no run resolves it. It is routed by the pipeline and the
   * tags of the partner's last compile.
   */
  static Alert alert(Ledger ledger, Event event, String partner, String cause) {
    Compiles.Compile last = ledger.books().compiles().last(partner, false).orElseThrow();
    return Alert.of(event, last.run().pipeline(), cause)
        .withKey(Alert.key(event, partner))
        .withTags(ledger.jobs().task(last.run(), last.job()).map(Task::tags).orElse(Map.of()));
  }

  static String describe(List<Holds.Cause> causes) {
    return causes.stream().limit(CAUSES_SHOWN).map(Holds.Cause::toString).collect(joining("; "))
        + (causes.size() > CAUSES_SHOWN ? "; and other reasons" : "");
  }

  private void remind(String partner, Compiles.Compile last) {
    Holds holds = ledger.books().holds();
    // Listed before the check, so that an episode which a compile opens meanwhile is not ended.
    List<String> episodes =
        ledger.outbox().open().stream()
            .map(raised -> raised.alert().key())
            .filter(key -> key.startsWith(changedKeys(partner)))
            .toList();
    if (!episodes.isEmpty() && !holds.anyDifference(partner)) {
      episodes.forEach(ledger.outbox()::resolve);
    }
    Holds.Held held = holds.of(partner);
    if (held.payees() == 0) {
      ledger.outbox().resolve(Alert.key(Event.MONEY_HELD, partner));
      return;
    }
    String cause =
        "%s holds %s of %s: %s."
            .formatted(
                partner,
                Amounts.money(held.total(), last.currency()),
                Amounts.count(held.payees(), "payee"),
                describe(holds.causes(partner)));
    ledger
        .outbox()
        .raiseDaily(
            alert(ledger, Event.MONEY_HELD, partner, cause)
                .withCommand("baton payouts held " + partner));
  }

  private static String changedKeys(String partner) {
    return Alert.key(Event.EARNINGS_CHANGED, partner) + " ";
  }
}
