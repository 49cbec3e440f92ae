package dev.baton.sandbox.conductor;

import static dev.baton.sandbox.ResultAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.ledger.NodeRecord.State;
import dev.baton.sandbox.Result;
import dev.baton.starter.Started;
import java.time.Instant;
import org.junit.jupiter.api.Test;

/** G1. */
class OrderTest extends ConductorCase {
  @Test
  void aJobDoesNotWaitForABranchThatItDoesNotNeed() throws Exception {
    pipeline(
        """
        slow: { CALL(slow) }
        quick: { jobs: { a: { CALL(a) }, b: { needs: [a], CALL(b) } } }
        after_quick: { needs: [quick], CALL(after_quick) }
        last: { needs: [slow, after_quick], CALL(last) }
        """);
    service.hold("/slow");

    Started started = sandbox.start("p", DAY);
    awaitState("after_quick", State.DONE);

    assertThat(called()).containsSubsequence("a", "b", "after_quick").doesNotContain("last");
    service.release("/slow");
    assertThat(sandbox.await(started)).succeeded().done("last");
  }

  @Test
  void notBeforeHoldsAJobAndAConductorUntilThatTimeInThePipelinesZone() {
    pipeline(
        "p",
        "zone: Asia/Tokyo\nschedule: '0 10 * * *'\n",
        """
        at_once: { CALL(at_once) }
        evening: { notBefore: 18:00, CALL(evening) }
        tomorrow: { notBefore: 03:00, jobs: { inner: { CALL(inner) } } }
        """);

    Result run = sandbox.run("p", DAY);

    assertThat(run.tree().node("at_once").startedAt()).isBefore("2027-01-04T01:31:00Z");
    assertThat(run.tree().node("evening").startedAt())
        .isBetween(Instant.parse("2027-01-04T09:00:00Z"), Instant.parse("2027-01-04T09:01:00Z"));
    assertThat(run.tree().node("inner").startedAt())
        .isBetween(Instant.parse("2027-01-04T18:00:00Z"), Instant.parse("2027-01-04T18:01:00Z"));
  }

  @Test
  void theSandboxClockStopsWhereARunEnds() {
    pipeline("a: { CALL(a) }");
    for (int i = 0; i < 5; i++) {
      sandbox.redo("p", DAY, "p");
    }

    assertThat(sandbox.clock().instant()).isBefore("2027-01-04T01:32:00Z");
  }

  @Test
  void notBeforeAtTheTopOfTheFileHoldsEveryJob() {
    pipeline(
        "p",
        "zone: UTC\nschedule: '0 1 * * *'\nnotBefore: 03:00\n",
        "a: { CALL(a) }\nb: { notBefore: 02:00, CALL(b) }");

    assertThat(sandbox.run("p", DAY).tree().jobs())
        .allSatisfy(
            job ->
                assertThat(job.startedAt())
                    .isBetween(
                        Instant.parse("2027-01-04T03:00:00Z"),
                        Instant.parse("2027-01-04T03:01:00Z")));
  }

  @Test
  void parallelismCapsTheNodesThatRunAtOnce() throws Exception {
    pipeline(
        """
        pool:
          parallelism: 2
          jobs: { a: { CALL(any) }, b: { CALL(any) }, c: { CALL(any) }, d: { CALL(any) } }
        witness: { CALL(w1) }
        witness2: { needs: [witness], CALL(w2) }
        """);
    service.hold("/any");
    service.hold("/w1");

    Started started = sandbox.start("p", DAY);
    service.awaitCalls("/any", 2);
    // A whole job later, a third call would have come if it were allowed.
    service.release("/w1");
    awaitState("witness2", State.DONE);

    assertThat(service.calls("/any")).hasSize(2);
    service.release("/any");
    assertThat(sandbox.await(started)).succeeded().done("a", "b", "c", "d");
  }

  @Test
  void aHaltedJobBlocksItsDependentsButNotItsSiblings() {
    pipeline(
        """
        first: { jobs: { broken: { CALL(broken) }, sibling: { CALL(sibling) } } }
        second: { needs: [first], jobs: { blocked: { CALL(blocked) } } }
        other: { CALL(other) }
        """);
    service.fail("/broken", 404);

    assertThat(sandbox.run("p", DAY))
        .halted("broken")
        .done("sibling", "other")
        .notStarted("blocked")
        .says("broken: ", "404", "{\"pipeline\":\"p\",\"at\":\"2027-01-04T01:00\"}");
  }

  @Test
  void aFullConductorRuns() {
    StringBuilder jobs = new StringBuilder();
    for (int i = 0; i < 500; i++) {
      jobs.append("j").append(i).append(": { CALL(any) }\n");
    }
    pipeline(jobs.toString());

    assertThat(sandbox.run("p", DAY)).succeeded().says("500 jobs done now");
    assertThat(called()).hasSize(500);
  }
}
