package dev.baton.sandbox.conductor;

import static dev.baton.sandbox.ResultAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.activities.tick.Periodic;
import dev.baton.ledger.alert.Alert;
import dev.baton.ledger.alert.Event;
import dev.baton.sandbox.http.ServiceStandIn.Call;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** G8: a broken channel never slows or fails a job. The worker ticks by itself here. */
class BrokenChannelTest extends ConductorCase {
  @Test
  void aRunEndsWhileSlackHangsAndSlackThenGetsEveryAlertOnce() throws Exception {
    pipeline("a: { CALL(a) }\nb: { needs: [a], CALL(b) }");
    sandbox
        .set("baton.ticking", "true")
        // If the two couriers that hang kept one each, no job could be claimed.
        .set("baton.ledger-connections", "2")
        .set("baton.alerts.channels.team.slack", service.url() + "/team")
        .set("baton.alerts.channels.ops.slack", service.url() + "/slack")
        .set("baton.alerts.channels.hook.webhook", service.url() + "/hook");
    service.hold("/slack");
    service.hold("/team");
    service.fail("/b", 400);
    sandbox.ledger().outbox().raise(Alert.of(Event.AT_RISK, "other", "It is slow."));
    service.awaitCalls("/slack", 1);
    service.awaitCalls("/team", 1);

    assertThat(sandbox.run("p", DAY)).done("a").halted("b");
    service.awaitCalls("/hook", 4);
    assertThat(service.calls("/slack")).hasSize(1);

    service.release("/team");
    service.release("/slack");
    assertThat(service.awaitCalls("/slack", 4))
        .map(Call::body)
        .satisfiesExactly(
            body -> assertThat(body).contains("other: at risk"),
            body -> assertThat(body).contains("b halted"),
            body -> assertThat(body).contains(": started"),
            body -> assertThat(body).contains(": finished"));
  }

  @Test
  void periodicWorkGoesOnAfterItThrows() throws Exception {
    CountDownLatch ticks = new CountDownLatch(3);
    sandbox.set("baton.ticking", "true").bean(new Failing(ticks)).worker();

    assertThat(ticks.await(1, TimeUnit.MINUTES)).isTrue();
  }

  private record Failing(CountDownLatch ticks) implements Periodic {
    @Override
    public Duration period() {
      return Duration.ofMillis(10);
    }

    @Override
    public void tick(Instant now) {
      ticks.countDown();
      throw new IllegalStateException("The ledger is down.");
    }
  }
}
