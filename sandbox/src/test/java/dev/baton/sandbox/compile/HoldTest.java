package dev.baton.sandbox.compile;

import static dev.baton.sandbox.ResultAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.ledger.Signature;
import dev.baton.ledger.alert.Event;
import dev.baton.sandbox.Result;
import dev.baton.sandbox.Sandbox;
import dev.baton.sandbox.SandboxExtension;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Some money waits, and the rest is paid. */
@ExtendWith(SandboxExtension.class)
class HoldTest {
  private Shop shop;

  @BeforeEach
  void open(Sandbox sandbox) {
    shop = new Shop(sandbox);
  }

  private static final String CAME_BACK =
      "a payout came back, and the bank details have not changed since";

  @Test
  void aPayeeWhomNoFileCanCarryIsHeldAndReportedOnceADay() {
    shop.payee("bad", "bad", "Bad", "021000022", Shop.ACCOUNT).payee("huge");
    shop.payee("two").payee("2", "two", "two", Shop.ROUTING, "987654321");
    shop.payee("same", "ann", "ann", "021-000-021", "0001 2345 6789");
    List.of("ann", "bad", "none", "two").forEach(payee -> shop.earn(payee, payee, 100, 1));
    shop.earn("h1", "huge", Long.MAX_VALUE, 1).earn("h2", "huge", Long.MAX_VALUE, 1);

    assertThat(shop.pay(1)).containsExactly("ann 100");
    assertThat(shop.holds())
        .containsExactly(
            "bad: the routing number fails its check digit",
            "huge: the amount is more than the bank's format can carry",
            "none: the payees query has no row for them",
            "two: the payees query has several rows for them, which differ");
    assertThat(shop.release("--payee", "bad").err()).contains("check digit", "correct the source");

    shop.sandbox.tick();
    shop.sandbox.tick();
    shop.sandbox.pass(Duration.ofDays(1));
    shop.sandbox.tick();
    assertThat(shop.sandbox.ledger().outbox().all())
        .filteredOn(raised -> raised.alert().event() == Event.MONEY_HELD)
        .hasSize(2)
        .allSatisfy(
            raised ->
                assertThat(raised.alert().cause())
                    .contains("184,467,440,737,095,519.14 USD of 4 payees", "check digit (bad)")
                    .doesNotContain("021000022", "987654321"));
    assertThat(shop.payee("bad").payee("none").pay(2)).containsExactly("bad 100", "none 100");
  }

  @Test
  void returnedMoneyHoldsItsPayeeUntilTheAccountIsAnother() {
    shop.earn("a1", "ann", 100, 1).earn("a2", "ann", 5, 2).pay(1);
    shop.verdict("ann", 1, "RETURNED");

    shop.payee("ann", "ann", "Ann and Co", "021 000 021", "0001-2345-6789");
    assertThat(shop.pay(2)).isEmpty();
    assertThat(shop.holds()).containsExactly("ann: " + CAME_BACK);

    // A change that is undone before any file has it releases nothing.
    shop.payee("ann", "ann", "Ann", Shop.ROUTING, "777000777");
    assertThat(shop.run(3)).succeeded();
    assertThat(shop.payee("ann").pay(4)).isEmpty();

    shop.payee("ann", "ann", "Ann", Shop.ROUTING, "777000777");
    assertThat(shop.pay(5)).containsExactly("ann 105");
    assertThat(shop.holds()).isEmpty();
  }

  @Test
  void aPersonReleasesReturnedMoneyByPayeeOrByFile() {
    shop.payee("cy").earn("a", "ann", 1, 1).earn("b", "bob", 2, 1).earn("c", "cy", 3, 2).pay(1);
    shop.pay(2);
    shop.verdict("ann", 1, "REFUSED");
    shop.verdict("bob", 1, "REFUSED");
    shop.verdict("cy", 2, "RETURNED");

    assertThat(shop.release("--file", "us-1").out()).contains("2 payouts");
    assertThat(shop.pay(3)).containsExactly("ann 1", "bob 2");
    assertThat(shop.release("--file", "us-1").exit()).isEqualTo(2);
    assertThat(shop.release("--payee", "cy").exit()).isZero();
    assertThat(shop.pay(4)).containsExactly("cy 3");
    assertThat(shop.sql().queryForList("SELECT subject FROM actions", String.class))
        .containsExactly("us file us-1", "us payee cy");
  }

  @Test
  void aReleaseCoversTheExactBatchOnce() {
    shop.set("limit", "10.00").earn("a", "ann", 600, 1).earn("b", "bob", 401, 1);
    Result halted = shop.run(1);
    assertThat(halted).halted("book").says("2 payouts of 10.01 USD", "limit of 10.00 USD");
    assertThat(shop.books().balances("us")).isEmpty();
    assertThat(shop.release("--batch", "0123456789ab").exit()).isEqualTo(2);

    shop.payee("bob", "bob", "bob", Shop.ROUTING, "999000999");
    assertThat(shop.release("--batch", digest(halted)).exit()).isEqualTo(1);
    shop.payee("bob").earn("a", "ann", 401, 1).earn("b", "bob", 600, 1);
    Result swapped = shop.run(1);
    assertThat(swapped).halted("book");

    assertThat(shop.release("--batch", digest(swapped)).exit()).isZero();
    assertThat(shop.unfiled()).containsExactly("ann 401", "bob 600");
    assertThat(shop.redo(1)).halted("book").says(digest(swapped));
  }

  @Test
  void anAttemptThatDiesAfterBookingNeedsNoSecondRelease() {
    shop.set("limit", "1.00").earn("a", "ann", 600, 1);
    Result halted = shop.run(1);
    shop.sql().execute("ALTER TABLE jobs ADD CHECK (state <> 'DONE' OR token <> 2)");

    shop.books().releases().batch("us", digest(halted), new Signature("test", "checked"));

    assertThat(shop.run(1)).succeeded();
    assertThat(shop.sandbox.ledger().attempts().of(halted.run())).hasSize(3);
    assertThat(shop.unfiled()).containsExactly("ann 600");
  }

  @Test
  void aTotalFarAboveRecentDaysHalts() {
    for (int day = 1; day <= 3; day++) {
      shop.earn("a" + day, "ann", 100, day).pay(day);
    }
    assertThat(shop.earn("a4", "ann", 301, 4).run(4))
        .halted("book")
        .says("3 times the largest of the last 3 payout days, which was 1.00 USD");
    assertThat(shop.earn("a4", "ann", 300, 4).pay(4)).containsExactly("ann 300");
  }

  private static String digest(Result halted) {
    return Pattern.compile("baton payouts release us --batch (\\w{12}) --reason")
        .matcher(halted.message())
        .results()
        .findFirst()
        .orElseThrow(() -> new AssertionError(halted.message()))
        .group(1);
  }
}
