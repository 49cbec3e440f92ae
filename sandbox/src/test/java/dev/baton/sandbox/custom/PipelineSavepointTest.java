package dev.baton.sandbox.custom;

import static dev.baton.sandbox.ResultAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.activities.job.JobContext;
import dev.baton.ledger.NodeRecord;
import dev.baton.ledger.Output;
import dev.baton.ledger.Signature;
import dev.baton.sandbox.Result;
import dev.baton.starter.Started;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PipelineSavepointTest extends CustomCase {
  private final CountDownLatch entered = new CountDownLatch(1);
  private final CountDownLatch release = new CountDownLatch(1);

  @BeforeEach
  void sundayStaysInTheBlockUntilReleased() {
    mine = (spec, job) -> Output.of(job.pipelineSavepoint("account", () -> open(job)));
  }

  @Test
  void itHoldsAcrossRunsAndRedosOfItsOwnPipeline() {
    release.countDown();
    sandbox.file("q.yaml", "name: q\njobs: { work: { custom: { bean: mine } } }");

    assertThat(summary(sandbox.run("p", SUNDAY))).isEqualTo(SUNDAY);
    assertThat(summary(sandbox.run("p", DAY))).isEqualTo(SUNDAY);
    assertThat(summary(sandbox.redo("p", DAY, "work"))).isEqualTo(SUNDAY);
    assertThat(summary(sandbox.run("q", null))).isEqualTo(DAY);
    assertThat(seen).containsExactly(SUNDAY, DAY);
  }

  @Test
  void ofTwoRunsThatReachItAtOnceOneRunsTheBlockAndTheOtherWaits() {
    Started sunday = startSunday();
    Started monday = startMondayAndSeeItWait();

    release.countDown();

    assertThat(summary(sandbox.await(monday))).isEqualTo(SUNDAY);
    assertThat(sandbox.await(sunday)).succeeded();
    assertThat(seen).containsExactly(SUNDAY);
  }

  @Test
  void theOneWhoWaitsTakesOverFromAnAttemptThatLostItsJob() {
    Started sunday = startSunday();
    Started monday = startMondayAndSeeItWait();

    var run = sandbox.ledger().runs().running("p").get(0).run();
    sandbox.ledger().steering().skip(run, "work", new Signature("on-call", "It hangs."));
    assertThat(summary(sandbox.await(monday))).isEqualTo(DAY);
    release.countDown();
    sandbox.await(sunday);

    assertThat(summary(sandbox.redo("p", SUNDAY, "work"))).isEqualTo(DAY);
    assertThat(seen).containsExactly(SUNDAY, DAY);
  }

  private String open(JobContext job) {
    String day = job.run().businessDate().toString();
    seen.add(day);
    if (day.equals(SUNDAY)) {
      entered.countDown();
      await(release);
    }
    return day;
  }

  private Started startSunday() {
    Started sunday = sandbox.start("p", SUNDAY);
    await(entered);
    return sunday;
  }

  private Started startMondayAndSeeItWait() {
    Started monday = sandbox.start("p", DAY);
    Awaitility.await()
        .atMost(Duration.ofMinutes(1))
        .untilAsserted(
            () ->
                assertThat(sandbox.ledger().jobs().find(RUN, "work").map(NodeRecord::cause))
                    .contains("Waited for p/2027-01-03T01:00/work in the savepoint \"account\"."));
    return monday;
  }

  private static String summary(Result result) {
    assertThat(result).succeeded();
    return result.output("work").summary();
  }
}
