package dev.baton.sandbox.receive;

import static dev.baton.sandbox.ResultAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.ledger.alert.Event;
import dev.baton.sandbox.Sandbox;
import dev.baton.sandbox.SandboxExtension;
import dev.baton.sandbox.bank.server.Step;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * The first file is delivered on Sunday evening in New York, and its value date is Monday 4
 * January.
 */
@ExtendWith(SandboxExtension.class)
@Timeout(240)
class SilenceTest {
  @Test
  void payoutsArePaidAfterTheBusinessDaysAndCanStillComeBack(Sandbox sandbox) {
    Merchant shop = new Merchant(sandbox, "nacha").payInSilence();
    LocalDate valueDate = shop.payer.file(1).file().valueDate();
    Instant end = valueDate.plusDays(3).atStartOfDay(ZoneId.of("America/New_York")).toInstant();
    shop.poll(Duration.between(sandbox.clock().instant(), end).minusMinutes(10));
    assertThat(shop.states()).containsOnly("DELIVERED");

    shop.poll(Duration.ofMinutes(11));
    assertThat(shop.states()).containsOnly("PAID");

    sandbox.pass(Duration.ofDays(40));
    shop.bank.returnPayout(shop.reference(2));
    shop.poll();
    assertThat(shop.states()).containsExactly("PAID", "RETURNED", "PAID");
    assertThat(shop.credits()).containsExactly("shop2 402");
  }

  @Test
  void anOverdueAcknowledgementPagesOnceButOnlyIfTheBankWasHeard(Sandbox sandbox) {
    Merchant shop = new Merchant(sandbox, "nacha");
    shop.bank.set("silence.acknowledgeWithin", "4h");
    shop.payInSilence().poll(Duration.ofHours(3));
    shop.bank.faults().forbid(Step.LIST);
    assertThat(shop.tryPoll(Duration.ofDays(7))).halted("get");
    sandbox.tick();
    assertThat(shop.open(Event.NOT_ACKNOWLEDGED)).isEmpty();
    assertThat(shop.open(Event.BANK_UNHEARD)).hasSize(1);

    shop.bank.faults().mend();
    shop.poll();
    shop.poll(Duration.ofDays(2));
    assertThat(sandbox.ledger().outbox().all())
        .filteredOn(it -> it.alert().event() == Event.NOT_ACKNOWLEDGED)
        .hasSize(1);
    assertThat(shop.open(Event.BANK_UNHEARD)).isEmpty();
    assertThat(shop.states()).containsOnly("DELIVERED");

    shop.hears("ACTC");
    assertThat(shop.open(Event.NOT_ACKNOWLEDGED)).isEmpty();
    assertThat(shop.states()).containsOnly("PAID");
  }

  @Test
  void silenceSaysNothingOfAnUnknownFile(Sandbox sandbox) {
    Merchant shop = new Merchant(sandbox, "nacha");
    shop.bank.replies().silent(true);
    shop.bank.faults().dropAfter(Step.RENAME);
    assertThat(shop.payer.run(4)).halted("deliver");
    shop.poll(Duration.ofDays(9));

    shop.payer.must("resolve p-1 --delivered --reason phoned");
    shop.poll();

    assertThat(shop.states()).containsOnly("DELIVERED");
  }
}
