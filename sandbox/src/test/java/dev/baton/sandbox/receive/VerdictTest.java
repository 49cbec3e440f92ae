package dev.baton.sandbox.receive;

import static dev.baton.sandbox.ResultAssert.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.ledger.alert.Event;
import dev.baton.ledger.money.Fact;
import dev.baton.ledger.money.Matching;
import dev.baton.sandbox.Sandbox;
import dev.baton.sandbox.SandboxExtension;
import dev.baton.sandbox.bank.Answer;
import dev.baton.sandbox.bank.server.Step;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What replies do to payouts. */
@ExtendWith(SandboxExtension.class)
@Timeout(240)
class VerdictTest {
  @ParameterizedTest
  @ValueSource(strings = {"nacha", "cpa005", "aba", "pain.001.001.09", "cnab240"})
  void refusalsAndReturnsFreeMoneyOnceInAnyOrder(String format, Sandbox sandbox) {
    Merchant shop = new Merchant(sandbox, format);
    shop.bank
        .refuseAccount(shop.payer.account(1))
        .closeAccount(shop.payer.account(2), Duration.ZERO);
    shop.bank.replies().duplicate(true);
    shop.bank.replies().holdBack();
    assertThat(shop.payer.run(4)).succeeded();
    assertThat(shop.poll().rows()).isZero();

    shop.bank.replies().releaseReversed();

    assertThat(shop.poll().rows()).isPositive();
    assertThat(shop.states().subList(0, 2)).containsExactly("REFUSED", "RETURNED");
    assertThat(shop.states().get(2)).isIn("ACCEPTED", "PAID");
    assertThat(shop.column("SELECT payee || ' ' || amount FROM credits ORDER BY 1"))
        .containsExactly("shop1 401", "shop2 402");
    assertThat(shop.bank.server().waiting()).isEmpty();
    assertThat(shop.open(Event.PAYOUTS_FAILED)).hasSize(2);
    assertThat(shop.open(Event.REPLIES_CONFLICT)).isEmpty();
    assertThat(shop.must("replies list")).contains("No reply waits");
    assertThat(shop.must("payouts show shop2")).contains("returned: ");
    assertThat(sandbox.ledger().outbox().all().toString())
        .doesNotContain(shop.payer.account(1), shop.payer.account(2));
  }

  @Test
  void paidBeatsRefusedAndPages(Sandbox sandbox) {
    Merchant shop = new Merchant(sandbox, "nacha").payInSilence();
    shop.hears("PART", shop.reference(1) + " RJCT AC01", shop.reference(2) + " ACSC");
    assertThat(shop.states()).containsExactly("REFUSED", "PAID", "ACCEPTED");

    shop.hears("", shop.reference(1) + " ACSC", shop.reference(2) + " RJCT AC01");

    assertThat(shop.states()).containsExactly("PAID", "PAID", "ACCEPTED");
    assertThat(shop.credits()).containsExactly("shop1 0");
    assertThat(shop.open(Event.REPLIES_CONFLICT))
        .singleElement()
        .asString()
        .contains("shop1", "shop2");
  }

  @Test
  void aRefusedFilePagesAndCannotBeCalledPaid(Sandbox sandbox) {
    Merchant shop = new Merchant(sandbox, "nacha").payInSilence();

    shop.hears("RJCT AM04");

    assertThat(shop.credits()).containsExactly("shop1 401", "shop2 402", "shop3 403");
    assertThat(shop.open(Event.FILE_REFUSED)).singleElement().asString().contains("p-1", "AM04");
    assertThat(shop.type("payouts resolve p-1 --paid --reason x").err()).contains("has said");
    assertThat(shop.type("payouts resolve " + shop.reference(1) + " --paid --reason x").err())
        .contains("has said");
  }

  @Test
  void aDuplicateRefusalFreesNothingUntilAPersonSettlesIt(Sandbox sandbox) {
    Merchant shop = new Merchant(sandbox, "nacha").payInSilence();
    shop.hears("RJCT DU01");
    shop.poll(Duration.ofDays(7));
    sandbox.tick();
    assertThat(shop.states()).containsOnly("DOUBTFUL");
    assertThat(shop.credits()).isEmpty();
    assertThat(sandbox.ledger().outbox().all())
        .filteredOn(it -> it.alert().event() == Event.PAYOUTS_DOUBTFUL)
        .hasSize(2);
    assertThat(shop.must("replies list p")).contains("in doubt", shop.reference(3));

    shop.must("payouts resolve " + shop.reference(1) + " --not-paid --reason phoned");
    shop.must("payouts resolve p-1 --paid --reason phoned");

    assertThat(shop.states()).containsExactly("REFUSED", "PAID", "PAID");
    assertThat(shop.credits()).containsExactly("shop1 401");
    assertThat(shop.open(Event.PAYOUTS_DOUBTFUL)).isEmpty();
    assertThat(shop.must("payouts show shop1"))
        .contains("file duplicate: RJCT DU01", "not paid: ", "phoned");
  }

  @Test
  void aRefusalMayConcernOneCopyOfAFileThatWasSentTwice(Sandbox sandbox) {
    Merchant shop = new Merchant(sandbox, "nacha").payInSilence();
    shop.payer.sql().update("UPDATE files SET intents = 2");
    shop.hears("", shop.reference(1) + " RJCT AM05");
    assertThat(shop.states()).containsOnly("DELIVERED");

    shop.hears("RJCT AM04");

    assertThat(shop.states()).containsOnly("DOUBTFUL");
    assertThat(shop.credits()).isEmpty();
  }

  @Test
  void aReplySettlesAnUnknownFileAndRevivesAVoidedOne(Sandbox sandbox) {
    Merchant shop = new Merchant(sandbox, "nacha");
    shop.bank.faults().dropAfter(Step.RENAME);
    assertThat(shop.payer.run(4)).halted("deliver");
    shop.poll();
    assertThat(shop.states()).containsOnly("ACCEPTED");
    assertThat(shop.open(Event.FILE_REVIVED)).isEmpty();

    sandbox
        .ledger()
        .books()
        .files()
        .apply(new Fact.Voided("p-1", "wrongly", sandbox.clock().instant()));
    shop.bank.tell(Answer.CHANGE, shop.reference(3));
    shop.poll();

    assertThat(shop.states()).containsOnly("ACCEPTED");
    assertThat(shop.credits()).containsExactly("shop1 0", "shop2 0", "shop3 0");
    assertThat(shop.open(Event.FILE_REVIVED)).hasSize(1);
    assertThat(shop.open(Event.DETAILS_CHANGED))
        .singleElement()
        .asString()
        .contains("shop3")
        .doesNotContain(shop.payer.account(3));
  }

  @Test
  void aTraceMatchesOnlyAloneAndInAgreement(Sandbox sandbox) throws IOException {
    Merchant shop = new Merchant(sandbox, "nacha");
    shop.bank.set("firstTraceNumber", Long.toString(Matching.LAST_TRACE - 1));
    shop.payInSilence().bank.returnPayout(shop.reference(3));
    Path original = shop.bank.server().downloads().resolve(shop.bank.server().waiting().get(0));
    String back = Files.readString(original);
    Files.delete(original);
    String own = shop.reference(3);
    String trace = shop.bank.books().bookings().get(2).entry().trace();
    String byTrace = back.replace(own, " ".repeat(15));
    Map.of(
            "otherAmount", back.replace(own, shop.reference(2)),
            "otherTrace", back.replace(trace, shop.bank.books().bookings().get(0).entry().trace()),
            "otherReference", back.replace(own, "OLD000123456789"),
            "foreign", byTrace.replace(trace, trace.substring(0, 8) + "0004242"))
        .forEach((name, text) -> shop.bank.replies().leave(name, text.getBytes(UTF_8)));
    shop.poll(Duration.ofDays(9));

    assertThat(shop.states()).containsOnly("DELIVERED");
    assertThat(shop.open(Event.REPLY_UNMATCHED)).hasSize(3);
    assertThat(shop.open(Event.REPLIES_FOREIGN)).singleElement().asString().contains("1 item");
    assertThat(shop.must("replies list"))
        .contains("amount is not", "trace number is not", "reference is not")
        .doesNotContain("123456789");

    shop.column("SELECT source FROM unmatched WHERE why IS NOT NULL")
        .forEach(id -> shop.must("replies dismiss " + id + " --reason old"));
    shop.must("replies dismiss p --foreign --reason old");
    shop.bank.replies().leave("byTrace", byTrace.getBytes(UTF_8));
    shop.poll();

    assertThat(shop.states()).containsExactly("PAID", "PAID", "RETURNED");
    assertThat(shop.open(Event.REPLY_UNMATCHED)).isEmpty();
    assertThat(shop.open(Event.REPLIES_FOREIGN)).isEmpty();

    // The traces wrap, and a later payout has the same trace and amount.
    shop.payer.run(5);
    shop.payer
        .sql()
        .update(
            "UPDATE files SET first_trace = ?, intents = 1, built_at = '2027-01-04' WHERE id = 'p-2'",
            2 * Matching.LAST_TRACE + 1);
    shop.payer
        .sql()
        .update(
            "UPDATE payouts SET amount = 403 WHERE reference = ?",
            shop.payer.file(2).file().firstReference());
    shop.bank.replies().leave("wrapped", byTrace.replace("R02", "R03").getBytes(UTF_8));
    assertThat(shop.tryPoll(Duration.ofMinutes(2))).succeeded();
    assertThat(shop.must("replies list")).contains("several payouts have its trace");
  }
}
