package dev.baton.sandbox.schedule;

import static dev.baton.sandbox.ResultAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.ledger.RunRecord.State;
import dev.baton.starter.Started;
import dev.baton.workflows.RunId;
import dev.baton.workflows.run.Firing;
import dev.baton.workflows.run.RunActivities;
import dev.baton.workflows.start.Request;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class FiringTest extends ClockCase {
  private static final String POLL = "catchUp: latest";

  @Test
  void theSecondPassOfAnHourRestartsNothingButATriggerDoes() {
    pipeline("p", "America/New_York", "15,45 1 * * *", "");
    service.fail("/p/2027-11-07", 400);
    assertThat(sandbox.await(fire("p", Instant.parse("2027-11-07T05:15:00Z")))).halted("call");
    assertThat(sandbox.await(fire("p", Instant.parse("2027-11-07T05:45:00Z")))).halted("call");
    int announced = sandbox.ledger().outbox().all().size();

    assertThat(sandbox.await(fire("p", Instant.parse("2027-11-07T06:15:00Z"))))
        .succeeded()
        .says("T01:15 has had its start");
    assertThat(called("p")).hasSize(2);
    assertThat(sandbox.ledger().outbox().all()).hasSize(announced);

    assertThat(sandbox.await(fire("p", Instant.parse("2027-11-07T06:20:11Z"))))
        .says("T01:45 halted");
    assertThat(called("p")).hasSize(3);
  }

  @Test
  void aStartThatWaitedTooLongForAWorkerIsLeftOut() {
    pipeline("p", "UTC", "0 1 * * *", "catchUp: 2h");
    RunActivities desk = sandbox.worker().getBean(RunActivities.class);
    Instant slot = Instant.parse("2027-01-03T01:00:00Z");
    Instant limit = slot.plus(Duration.ofHours(2));
    Request request = Request.of("p", null);

    assertThat(desk.resolve("a", request, new Firing(slot, slot), limit).excuse()).isNull();
    assertThatThrownBy(
            () -> desk.resolve("b", request, new Firing(slot, slot), limit.plusSeconds(1)))
        .hasMessageContainingAll(
            "longer than its catchUp of 2h", "baton run p --at 2027-01-03T01:00");
    // A backfill made in Temporal is sent now, however old its slot.
    assertThat(sandbox.await(fire("p", slot))).done("call");
  }

  @Test
  void afterAnOutageAPollRunsOnlyItsLatestSlot() {
    pipeline("p", "UTC", "0 * * * *", POLL);
    service.fail("/p/2027-01-04", 400);

    assertThat(sandbox.await(fire("p", Instant.parse("2027-01-03T20:00:00Z"))))
        .says("p/2027-01-04T01:00 halted");
    assertThat(sandbox.await(fire("p", Instant.parse("2027-01-03T21:00:00Z"))))
        .says("has had its start");
    assertThat(called("p")).containsExactly("2027-01-04");
  }

  @Test
  void aPollsSuccessSupersedesFailedAndMissedSlotsAndNoOtherPipelines() {
    pipeline("p", "UTC", "0 1 * * *", POLL);
    pipeline("daily", "UTC", "0 1 * * *", "");
    for (String name : new String[] {"p", "daily"}) {
      service.fail("/" + name + "/2027-01-01", 400);
      service.fail("/" + name + "/2027-01-04", 400);
      assertThat(sandbox.run(name, "2027-01-01")).halted("call");
      assertThat(sandbox.run(name, "2027-01-04")).halted("call");
      assertThat(sandbox.run(name, "2027-01-03")).done("call");
    }

    assertThat(state("p/2027-01-01T01:00")).isEqualTo(State.SUPERSEDED);
    assertThat(sandbox.ledger().outbox().open())
        .map(raised -> String.valueOf(raised.alert().run()))
        .doesNotContain("p/2027-01-01T01:00")
        .contains("daily/2027-01-01T01:00");
    assertThat(state("p/2027-01-04T01:00")).isEqualTo(State.HALTED);
    assertThat(state("daily/2027-01-01T01:00")).isEqualTo(State.HALTED);
    assertThat(sandbox.run("p", "2027-01-02")).succeeded().says("superseded by p/2027-01-03T01:00");
    assertThat(called("p")).hasSize(3);
    assertThat(sandbox.redo("p", "2027-01-02", "p")).done("call");
  }

  @Test
  void aPollWaitsForTheOneThatIsOpenUnlessThatWasTerminated() throws InterruptedException {
    sandbox.file(
        "p.yaml",
        yaml("p", "UTC", "0 1 * * *", POLL, service)
            .replace("{ http", "{ notBefore: '03:00', http"));
    Started first = sandbox.start("p", "2027-01-04");
    while (sandbox.ledger().runs().running("p").isEmpty()) {
      Thread.sleep(10);
    }
    Started second = sandbox.start("p", "2027-01-03");
    sandbox.pass(Duration.ofMinutes(2));
    assertThat(called("p")).isEmpty();
    assertThat(sandbox.ledger().runs().find(RunId.parse("p/2027-01-03T01:00"))).isEmpty();

    first.workflow().terminate("test");
    sandbox.temporal().newUntypedWorkflowStub("p/2027-01-04T01:00").terminate("test");

    assertThat(sandbox.await(second)).done("call");
    assertThat(state("p/2027-01-04T01:00")).isEqualTo(State.HALTED);
  }
}
