package dev.baton.sandbox.conductor;

import static dev.baton.sandbox.ResultAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.activities.run.RunDesk;
import dev.baton.definitions.slot.Run;
import dev.baton.ledger.Attempts;
import dev.baton.ledger.Claim;
import dev.baton.ledger.NodeRecord;
import dev.baton.ledger.Output;
import dev.baton.ledger.alert.Alert;
import dev.baton.ledger.alert.Raised;
import dev.baton.starter.Started;
import dev.baton.workflows.Refusal;
import dev.baton.workflows.run.Firing;
import dev.baton.workflows.start.Request;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** G8: what a run raises, and what resolves it. */
class RunAlertsTest extends ConductorCase {
  private static final String DAILY = "zone: UTC\nschedule: '0 1 * * *'\ntags: { team: data }\n";
  private static final String POLLS = "zone: UTC\nschedule: '0 * * * *'\ncatchUp: latest\n";

  @Test
  void theFeedHearsOfARunOnceAndNothingOfAStartThatDidNoJob() {
    pipeline("p", DAILY, "a: { CALL(a) }\nb: { CALL(b) }\nc: { when: beta, CALL(c) }");
    sandbox.ledger().flags().set("beta", false, SIGNED);

    sandbox.run("p", DAY);
    assertThat(sandbox.run("p", DAY)).succeeded();

    assertThat(alerts())
        .containsExactlyInAnyOrder("FEED started", "FEED c skipped", "FEED finished");
    assertThat(sandbox.ledger().outbox().all())
        .map(raised -> raised.alert().tags())
        .containsOnly(Map.of("team", "data"));
  }

  @Test
  void aRunThatMustWaitIsQueuedUntilItsFirstJobStarts() {
    pipeline("a: { notBefore: '03:00', CALL(a) }\nb: { needs: [a], CALL(b) }");

    sandbox.run("p", DAY);

    assertThat(alerts()).containsExactly("FEED queued", "FEED started", "FEED finished");
    List<Raised> all = sandbox.ledger().outbox().all();
    assertThat(all.get(0).alert().cause()).contains("2027-01-04T03:00");
    assertThat(all.get(1).raisedAt()).isAfterOrEqualTo("2027-01-04T03:00:00Z");
  }

  @Test
  void retriesAndADoubledTimeoutWarnOncePerGenerationAndPageNoOne() throws Exception {
    pipeline("flaky: { CALL(flaky) }\nslow: { needs: [flaky], timeout: 2s, CALL(slow) }");
    service.fail("/flaky", 503, 3);
    service.hold("/slow");

    Started started = sandbox.start("p", DAY);
    var end = CompletableFuture.supplyAsync(() -> sandbox.await(started));
    service.awaitCalls("/slow", 2);
    service.release("/slow");
    assertThat(end.join()).succeeded();
    service.fail("/flaky", 503, 1);
    sandbox.redo("p", DAY, "flaky");

    assertThat(alarms())
        .containsExactly(
            "WARN flaky retrying, over", "WARN slow retrying, over", "WARN flaky retrying, over");
  }

  @Test
  void aHaltPagesAtOnceAndOnceUntilItsJobIsDone() throws Exception {
    pipeline(
        """
        a: { tags: { team: pay }, CALL(a) }
        after: { needs: [a], cutoff: '05:00', CALL(after) }
        other: { cutoff: '04:00', CALL(other) }
        """);
    service.fail("/a", 400);
    service.hold("/other");

    Started first = sandbox.start("p", DAY);
    awaitState("a", NodeRecord.State.HALTED);
    Alert page = sandbox.ledger().outbox().open().get(0).alert();
    assertThat(page.cause()).contains("400");
    assertThat(page.cutoff()).isEqualTo("2027-01-04T05:00:00Z");
    assertThat(page.command()).isEqualTo("baton run p --at 2027-01-04T01:00");
    assertThat(page.tags()).containsEntry("team", "pay");
    service.release("/other");
    sandbox.await(first);
    assertThat(sandbox.run("p", DAY)).halted("a");
    assertThat(alarms()).containsExactly("PAGE a halted");

    service.mend("/a");
    service.hold("/after");
    sandbox.start("p", DAY);
    service.awaitCalls("/after", 1);
    assertThat(alarms()).containsExactly("PAGE a halted, over");
  }

  @Test
  void aSkipResolvesItsJobAndAbandoningResolvesTheRest() {
    pipeline("a: { CALL(no) }\nb: { needs: [c], CALL(no) }\nc: { CALL(c) }");
    service.fail("/no", 400);
    sandbox.run("p", DAY);
    Run run = sandbox.ledger().runs().find(RUN).orElseThrow().run();

    sandbox.ledger().steering().skip(run, "a", SIGNED);
    assertThat(alerts()).contains("PAGE a halted, over", "PAGE b halted", "FEED a skipped");
    sandbox.ledger().steering().abandon(run, SIGNED);
    assertThat(sandbox.ledger().outbox().open()).isEmpty();
  }

  @Test
  void aTerminatedRootPagesUntilTheRunSucceeds() throws Exception {
    pipeline("a: { CALL(a) }\nlate: { notBefore: '23:00', CALL(late) }");
    service.fail("/a", 400, 1);
    sandbox.start("p", DAY);
    awaitState("a", NodeRecord.State.HALTED);
    // The time-skipping server tells no parent of a termination, so a start that joined finds it.
    Started joined = sandbox.start("p", DAY);
    awaitState("a", NodeRecord.State.DONE);

    terminateRoot();
    sandbox.await(joined);

    assertThat(alarms()).containsExactly("PAGE a halted, over", "PAGE halted");
    sandbox.run("p", DAY);
    assertThat(alarms()).containsExactly("PAGE a halted, over", "PAGE halted, over");
  }

  @Test
  void aBackfillOnlyWarnsAndStaysOutOfTheFeed() {
    pipeline("a: { CALL(a) }\nb: { CALL(b) }");
    service.fail("/a", 400);

    sandbox.run("p", "2027-01-01");

    assertThat(alerts()).containsExactly("WARN a halted");
  }

  @Test
  void failedPollsShareAPageThatALaterSuccessResolvesAndEmptyOnesPostNothing() {
    pipeline("p", POLLS, "a: { CALL(a) }");
    service.fail("/a", 400, 2);
    for (int poll = 0; poll < 2; poll++) {
      assertThat(sandbox.run("p", null)).halted("a");
      sandbox.pass(Duration.ofHours(1));
    }
    assertThat(alerts()).containsExactly("PAGE a halted");

    assertThat(sandbox.run("p", null)).succeeded();

    assertThat(alerts()).containsExactly("PAGE a halted, over");
  }

  @Test
  void aPollThatFoundRowsPostsItsEnd() throws Exception {
    pipeline("p", POLLS, "a: { CALL(a) }");
    service.hold("/a");
    Started started = sandbox.start("p", "2027-01-04T01:00");
    service.awaitCalls("/a", 1);

    Attempts attempts = sandbox.ledger().attempts();
    Claim claim = attempts.claim(RUN, "a", 1, "a job that counts rows").orElseThrow().claim();
    attempts.finish(claim, new Output("3 rows", Map.of(), 3L, null));
    service.release("/a");
    sandbox.await(started);

    assertThat(alerts()).containsExactly("FEED finished");
  }

  @Test
  void aSchedulesStartThatIsRefusedPagesOnceAndAPersonsDoesNot() throws Exception {
    pipeline("a: { CALL(a) }");
    sandbox.run("p", "2027-01-03");
    pipeline("a: { needs: [nothing], CALL(a) }");
    sandbox.run("p", DAY);
    assertThat(alerts()).isEmpty();

    RunDesk desk = sandbox.worker().getBean(RunDesk.class);
    Instant slot = Instant.parse("2027-01-04T01:00:00Z");
    for (int i = 0; i < 2; i++) {
      assertThatThrownBy(
              () -> desk.resolve("id", Request.of("p", null), new Firing(slot, slot), slot))
          .isInstanceOf(Refusal.class);
    }

    assertThat(alerts()).containsExactly("PAGE never started");
    assertThat(sandbox.ledger().outbox().open().get(0).alert().cause()).contains("nothing");
    pipeline("a: { CALL(a) }");
    service.hold("/a");
    sandbox.start("p", DAY);
    service.awaitCalls("/a", 2);
    assertThat(alarms()).containsExactly("PAGE never started, over");
  }

  private List<String> alarms() {
    return alerts().stream().filter(alert -> !alert.startsWith("FEED")).toList();
  }

  private List<String> alerts() {
    return sandbox.ledger().outbox().all().stream().map(RunAlertsTest::words).toList();
  }

  private static String words(Raised raised) {
    Alert alert = raised.alert();
    return alert.tier()
        + (alert.job() == null ? " " : " " + alert.job() + " ")
        + alert.event().words()
        + (raised.resolvedAt() == null ? "" : ", over");
  }
}
