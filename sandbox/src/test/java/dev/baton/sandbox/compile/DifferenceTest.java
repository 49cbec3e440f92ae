package dev.baton.sandbox.compile;

import static dev.baton.sandbox.ResultAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.ledger.alert.Event;
import dev.baton.sandbox.Sandbox;
import dev.baton.sandbox.SandboxExtension;
import dev.baton.sandbox.bigquery.ZetaSql;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** What was booked stands, whatever the source says later. */
@ExtendWith(SandboxExtension.class)
class DifferenceTest {
  private Shop shop;

  @BeforeEach
  void open(Sandbox sandbox) {
    shop = new Shop(sandbox);
  }

  @Test
  void aChangedOrVanishedKeyHoldsItsPayeeUntilTheSourceAgreesAgain() {
    shop.payee("cy").payee("di").payee("ed");
    List<String> all = List.of("ann", "bob", "cy", "di", "ed");
    all.forEach(payee -> shop.earn(payee + 1, payee, 100, 2).earn(payee + 2, payee, 7, 3));
    shop.pay(2);

    shop.earn("ann1", "ann", 101, 2)
        .earn("bob1", "ed", 100, 2)
        .earn("cy1", "cy", 100, 1)
        .drop("di1");
    assertThat(shop.pay(3)).containsExactly("ed 7");
    assertThat(shop.holds())
        .containsExactly(
            "ann: a booked earning has changed its amount",
            "bob: a booked earning has changed its payee",
            "cy: a booked earning has changed its time",
            "di: a booked earning is no longer in the source");
    assertThat(shop.pay(20)).isEmpty();
    shop.sandbox.tick();
    assertThat(shop.open(Event.EARNINGS_CHANGED))
        .singleElement()
        .matches(alert -> alert.cause().contains("4 booked earnings"))
        .matches(alert -> alert.tags().equals(Map.of("team", "money")));

    // By now the keys lie before the lookback.
    all.forEach(payee -> shop.earn(payee + 1, payee, 100, 2));
    assertThat(shop.pay(21)).containsExactly("ann 7", "bob 7", "cy 7", "di 7");
    shop.sandbox.tick();
    assertThat(shop.sandbox.ledger().outbox().open()).noneMatch(open -> open.alert().run() == null);
  }

  @Test
  void aReleaseAcceptsWhatWasBookedAgainstThatDifferenceAlone() {
    shop.keys(", lookback: 3d").earn("a1", "ann", 100, 4).earn("b1", "bob", 100, 4).pay(4);
    shop.earn("a1", "ann", 100, 2).drop("b1").earn("a2", "ann", 5, 5).earn("b2", "bob", 6, 5);
    assertThat(shop.pay(5)).isEmpty();

    assertThat(shop.release("--payee", "ann").exit()).isZero();
    assertThat(shop.release("--payee", "bob").exit()).isZero();

    // On this day a1's new time has left the window, and its booked time has not.
    assertThat(shop.pay(6)).containsExactly("ann 5", "bob 6");
    shop.earn("b1", "bob", 90, 4).pay(7);
    assertThat(shop.holds()).containsExactly("bob: a booked earning has changed its amount");
    assertThat(shop.release("--payee", "ann").err()).contains("us does not hold ann");
  }

  @Test
  void theWindowsEdgesAndAChangedLookbackHoldNoOne() {
    shop.keys(", lookback: 1d").where("earned_at >= @since AND earned_at <= @as_of");
    shop.earn("old", "ann", 1, 1).earn("lower", "ann", 2, "03 12:00:00");
    shop.earn("upper", "bob", 4, "05 12:00:00").pay(4);
    shop.pay(5);

    shop.where("earned_at > @since AND earned_at < @as_of");
    assertThat(shop.redo(5)).succeeded();
    assertThat(shop.holds()).isEmpty();

    // The source has dropped a row that no window had reached for days.
    shop.drop("old").keys(", lookback: 20d").pay(6);
    shop.keys(", lookback: 1h").pay(7);
    assertThat(shop.holds()).isEmpty();
  }

  @Test
  void aKeyOfAnotherPartnerIsNotBookedAgain() {
    Shop other = new Shop(shop.sandbox, "west").earn("k", "bob", 100, 1).earn("w", "bob", 1, 1);
    shop.earn("k", "ann", 100, 1).pay(1);

    assertThat(other.pay(1)).isEmpty();
    assertThat(other.holds()).containsExactly("bob: an earning's key is booked for the partner us");
    assertThat(other.drop("k").pay(2)).containsExactly("bob 1");
  }

  @Test
  void theSweepFindsLateRowsAndItsCommandBooksThem() {
    shop.keys(", lookback: 1d, sweep: 3d").earn("a", "ann", 100, 2).earn("gone", "ann", 30, 2);
    shop.earn("b", "bob", 50, 3).pay(5);
    shop.pay(6);
    shop.drop("gone").earn("late", "bob", 7, 2).earn("edge", "bob", 1, "01 00:00:00");
    shop.earn("b", "bob", 50, 3);

    assertThat(shop.pay(8)).isEmpty();
    assertThat(shop.open(Event.EARNINGS_UNBOOKED)).isEmpty();
    assertThat(shop.pay(9)).isEmpty();
    var alert = shop.open(Event.EARNINGS_UNBOOKED).get(0);
    assertThat(alert.cause()).contains("2 older earnings of 0.08 USD unbooked");
    assertThat(alert.command()).startsWith("baton payouts release us --since 2026-12-01 ");

    assertThat(shop.release("--since", "2026-12-01").exit()).isZero();
    assertThat(shop.pay(10)).containsExactly("bob 8");
    assertThat(shop.holds()).isEmpty();
    shop.pay(11);
    assertThat(shop.open(Event.EARNINGS_UNBOOKED)).isEmpty();
    assertThat(String.join("\n", ZetaSql.assertAllGoogleSql(shop.sandbox.standIns().bigQuery())))
        .contains("UNIX_DATE", "COUNT(DISTINCT");
  }

  @Test
  void aSweepThatFailsAlertsAndStopsNoPayout() {
    shop.keys(", lookback: 1d").earn("a", "ann", 100, 6).pay(5);
    shop.sandbox
        .standIns()
        .bigQuery()
        .faults()
        .failJobs(job -> job.sql().contains("UNIX_DATE"), "invalid");

    assertThat(shop.pay(6)).containsExactly("ann 100");
    assertThat(shop.open(Event.EARNINGS_UNBOOKED).get(0).cause()).contains("failed");
  }
}
