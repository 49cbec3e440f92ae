package dev.baton.sandbox.compile;

import static dev.baton.sandbox.ResultAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.ledger.Json;
import dev.baton.sandbox.Sandbox;
import dev.baton.sandbox.SandboxExtension;
import dev.baton.sandbox.Shell;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The commands that show where money stands. */
@ExtendWith(SandboxExtension.class)
class LookingTest {
  private Shop shop;

  @BeforeEach
  void open(Sandbox sandbox) {
    shop = new Shop(sandbox);
  }

  private void playThreeDays() {
    shop.set("minimum", "0.10").payee("cy").payee("di");
    shop.earn("a1", "ann", 1000, 1).earn("b1", "bob", 200, 1).earn("c1", "cy", 30, 1);
    shop.earn("d1", "di", 4, 1).earn("a2", "ann", 50_000, 2).pay(1);
    shop.verdict("ann", 1, "RETURNED");
    shop.verdict("bob", 1, "PAID");
    shop.pay(2);
  }

  @Test
  void theBalanceAddsUpAndFailsWhenTheLedgerIsWrongEvenIfErrorsCancelOut() {
    playThreeDays();

    assertThat(shop.type("balance", "--json").out().strip())
        .isEqualTo(
            """
            [{"partner":"us","currency":"USD","booked":51234,"paid":200,"inFlight":30,"held":51000,\
            "carriedForward":4,"unbalancedPayees":0,"firstUnbalanced":null,"difference":0,"balanced":true}]""");
    assertThat(shop.type("balance", "us").exit()).isZero();
    assertThat(shop.type("balance", "uk").err()).contains("It knows: us");

    shop.sql().update("UPDATE payouts SET amount = amount + 1 WHERE payee = 'bob'");
    Shell.Reply wrong = shop.type("balance");
    assertThat(wrong.exit()).isEqualTo(1);
    assertThat(wrong.out()).contains("DOES NOT BALANCE", "-0.01 USD", "baton payouts show bob");
    shop.sql().update("UPDATE payouts SET amount = amount - 1 WHERE payee = 'cy'");
    assertThat(shop.type("balance").exit()).isEqualTo(1);
  }

  @Test
  void showTellsTheStoryWithTheAccountMasked() {
    playThreeDays();

    assertThat(shop.type("show", "ann").out())
        .containsSubsequence(
            "10.00 USD to ****6789: returned",
            "earned 2026-12-01T06:00:00Z",
            "in the file us-1",
            "owed again",
            "Held: 510.00 USD",
            "a2",
            "because a payout came back",
            "baton payouts release us --payee ann")
        .doesNotContain(Shop.ACCOUNT, Shop.ROUTING);
    assertThat(shop.type("held").out()).startsWith("us  ann  a payout came back").hasLineCount(1);
    assertThat(shop.type("show", "di").out()).contains("Carried forward: 0.04 USD");
    assertThat(shop.type("show", "Ann").exit()).isEqualTo(2);

    shop.release("--payee", "ann");
    shop.pay(3);
    String json = shop.type("show", "ann", "--json").out();
    JsonNode payouts = Json.read(json, JsonNode.class).get(0).get("payouts");
    assertThat(json).doesNotContain(Shop.ACCOUNT, Shop.ROUTING);
    assertThat(payouts.at("/0/givenBack/0/payout")).isEqualTo(payouts.at("/1/reference"));
    assertThat(payouts.at("/1/parts/total").asLong()).isEqualTo(51_000);
    assertThat(shop.type("show", "ann", "--last", "1").out())
        .contains("1 earlier payout left out", "510.00 USD to ****6789: delivered");
  }
}
