package dev.baton.sandbox.compile;

import static dev.baton.sandbox.ResultAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.activities.partner.bucket.PartnerBucket;
import dev.baton.ledger.money.Batch;
import dev.baton.ledger.money.Fact;
import dev.baton.sandbox.Sandbox;
import dev.baton.sandbox.SandboxExtension;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Each earning is paid once, and all of them are. */
@ExtendWith(SandboxExtension.class)
class OnceTest {
  private Shop shop;

  @BeforeEach
  void open(Sandbox sandbox) {
    shop = new Shop(sandbox);
  }

  @Test
  void netsEachPayeeAndCarriesForwardWhatIsSmallOrNegative() {
    shop.set("minimum", "5.00").payee("cy");
    shop.earn("a1", "ann", 700, 1).earn("a2", "ann", -200, 1).earn("b1", "bob", 499, 1);
    shop.earn("c1", "cy", -900, 1).earn("b2", "bob", 1, 2).earn("c2", "cy", 1000, 2);
    shop.earn("c3", "cy", 400, 3);

    assertThat(shop.pay(1)).containsExactly("ann 500");
    assertThat(shop.pay(2)).containsExactly("bob 500");
    assertThat(shop.pay(3)).containsExactly("cy 500");
    assertThat(shop.pay(4)).isEmpty();
    assertThat(shop.run(1).output("book").summary())
        .isEqualTo("4 new earnings; 1 payout of 5.00 USD, 2 payees carried forward");
  }

  @Test
  void booksFromPayFromToAsOfWhateverTheQueryGives() {
    shop.set("payFrom", "2026-12-02").where("TRUE");
    shop.earn("old", "ann", 1, "01 23:59:59.999999").earn("first", "ann", 10, "02 00:00:00");
    shop.earn("last", "ann", 100, "02 12:00:00").earn("next", "ann", 1000, "02 12:00:00.000001");

    assertThat(shop.pay(2)).containsExactly("ann 110");
    assertThat(shop.pay(3)).containsExactly("ann 1000");
  }

  @Test
  void sinceIsPayFromAndThenTheLastCompileLessTheLookbackAlsoInARedo() {
    shop.keys(", lookback: 2d")
        .earningsSql(
            """
            SELECT FORMAT_TIMESTAMP('%m-%d %H', @since) || ' ' || @partner AS key, 'ann' AS payee,
              @currency AS currency, 1 AS amount_minor, @as_of AS earned_at
            """);
    shop.pay(5);
    shop.pay(20);
    assertThat(shop.redo(20)).succeeded();

    assertThat(shop.sql().queryForList("SELECT key FROM earnings", String.class))
        .containsExactlyInAnyOrder("12-01 00 us", "12-03 12 us");
  }

  @Test
  void aRedoPaysNoOneTwiceInADayAndAnEarlierDayDoesNothing() {
    shop.earn("a1", "ann", 100, 2);
    shop.pay(2);

    shop.earn("a2", "ann", 20, 2).earn("b1", "bob", 30, 2);
    assertThat(shop.redo(2)).succeeded();
    assertThat(shop.pay(2)).containsExactly("bob 30");

    shop.earn("b0", "bob", 5, 1);
    assertThat(shop.run(1).output("book").summary())
        .isEqualTo("nothing to do: us/2026-12-02T12:00 has compiled a later time");
    assertThat(shop.unfiled()).isEmpty();
    assertThat(shop.pay(3)).containsExactly("ann 20", "bob 5");
  }

  @Test
  void theRestOfAPartlyFiledBatchIsCompiledAgainWithTodaysDetails() {
    shop.payee("cy").earn("a", "ann", 60, 1).earn("b", "bob", 50, 1).earn("c", "cy", 40, 1);
    assertThat(shop.run(1)).succeeded();
    var batches = shop.books().batches();
    Batch.Range whole = batches.unfiled("us").orElseThrow();
    assertThat(batches.split(whole, 2, 1000))
        .extracting(Batch.Range::total)
        .containsExactly(110L, 40L);
    List<Batch.Range> files = batches.split(whole, 9, 90);
    assertThat(files).extracting(Batch.Range::total).containsExactly(60L, 90L);
    shop.file(files.get(0));
    assertThat(batches.unfiled("us")).contains(files.get(1));

    shop.payee("bob", "bob", "Bob", Shop.ROUTING, "555000555").earn("b2", "bob", 1, 2);
    assertThat(shop.run(2)).succeeded();

    assertThat(shop.unfiled()).containsExactly("bob 51", "cy 40");
    Batch.Range rest = batches.unfiled("us").orElseThrow();
    String details = batches.payouts(rest, all -> all.next().details());
    assertThat(details).contains("555000555");
    assertThat(
            shop.sql()
                .queryForList(
                    "SELECT substr(payout, 9) || ' ' || key FROM earnings WHERE starts_with(payout, ?)",
                    String.class,
                    rest.batch().id()))
        .containsExactlyInAnyOrder("0000001 b", "0000001 b2", "0000002 c");
  }

  @Test
  void aVoidedFilesMoneyIsPaidAgainEvenOnTheSameDay() {
    shop.earn("a", "ann", 60, 1).pay(1);
    shop.books().files().apply(new Fact.Voided("us-1", "late", SandboxExtension.NOW));

    // The second redo takes apart a payout that is made of a credit.
    assertThat(shop.redo(1)).succeeded();
    assertThat(shop.redo(1)).succeeded();

    assertThat(
            shop.sql()
                .queryForList(
                    "SELECT c.amount FROM credits c JOIN payouts ON reference = payout",
                    Long.class))
        .containsExactly(60L);
    assertThat(shop.pay(1)).containsExactly("ann 60");
    assertThat(shop.pay(2)).isEmpty();
  }

  @Test
  void haltsWhileTheBucketKnowsMoreThanTheLedger() {
    shop.earn("a", "ann", 60, 1);
    shop.sandbox
        .worker()
        .getBean(PartnerBucket.class)
        .create("payments/us/journal/0000000001", new byte[] {'{', '}'});

    assertThat(shop.run(1)).halted("book").says("baton files import us");
    assertThat(shop.books().balances("us")).isEmpty();
  }

  @Test
  void aShadowBooksNothingAndTheFirstRealCompileStartsAtPayFrom() {
    shop.set("shadow", "true").set("minimum", "0.50");
    shop.earn("a1", "ann", 100, 1).earn("b1", "bob", 30, 1).earn("x", "nobody", 99, 1);
    shop.earn("a2", "ann", 200, 2).earn("b2", "bob", 30, 2);
    var batches = shop.books().batches();

    assertThat(shop.run(1).output("book").summary()).contains("shadow", "no row for them (nobody)");
    assertThat(shop.payouts(batches.shadow("us").orElseThrow())).containsExactly("ann 100");
    assertThat(shop.run(2)).succeeded();
    assertThat(shop.redo(2)).succeeded();
    assertThat(shop.payouts(batches.shadow("us").orElseThrow()))
        .containsExactly("ann 200", "bob 60");
    assertThat(shop.books().balances("us")).isEmpty();
    assertThat(shop.unfiled()).isEmpty();
    assertThat(shop.holds()).isEmpty();

    shop.set("shadow", "false").set("payFrom", "2026-12-02").sandbox.restartWorker();
    var overlapping = shop.run(20);
    assertThat(overlapping).halted("book").says("the old system may have paid part of it");
    assertThat(shop.books().balances("us")).isEmpty();
    String digest = overlapping.message().replaceAll("(?s).*--batch (\\w+).*", "$1");
    assertThat(shop.release("--batch", digest).exit()).isZero();
    assertThat(shop.unfiled()).containsExactly("ann 200");
    assertThat(shop.books().batches().shadow("us")).isEmpty();
  }
}
