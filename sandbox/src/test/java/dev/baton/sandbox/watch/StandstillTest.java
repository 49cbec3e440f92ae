package dev.baton.sandbox.watch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.definitions.slot.Run;
import dev.baton.ledger.Attempts.Outcome;
import dev.baton.ledger.NodeRecord;
import dev.baton.ledger.RunRecord.State;
import dev.baton.ledger.alert.Event;
import dev.baton.ledger.alert.Tier;
import dev.baton.starter.status.Status;
import dev.baton.workflows.run.Ending;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** Runs that have no cutoff, and get nowhere. */
class StandstillTest extends WatchCase {
  @Test
  void aJobThatNoWorkerTakesPagesAndItsStartResolves() throws Exception {
    Run run = open("a: { JOB }\ncopy: { needs: a, export: { database: shop } }");
    work(run, "a", 30);
    tickAt("01:39");
    assertThat(alerts()).isEmpty();

    tickAt("01:41", "01:50");
    assertThat(alerts()).containsExactly("STALLED");
    assertThat(alert(0).cause()).contains("copy should have started", "role exports");

    claim(run, "copy");
    tickAt("01:51");
    assertThat(alerts()).containsExactly("STALLED, resolved");
  }

  @Test
  void anExportThatQueuesBehindAnotherRunsIsNoStallWhileThatOneHasTime() throws Exception {
    claim(open("copy: { timeout: 1h, export: { database: shop } }"), "copy");
    at("01:05");
    Run queued = start("now");
    tickAt("01:16", "02:09");
    assertThat(alerts()).isEmpty();

    tickAt("02:11");
    assertThat(alerts()).containsExactly("STALLED");
    assertThat(alert(0).cause()).contains(queued.id().toString());
  }

  @Test
  void aBackfillThatStandsStillOnlyWarns() throws Exception {
    pipeline(DAILY, "a: { JOB }");
    start("2027-01-01");
    tickAt("00:11");

    assertThat(alerts()).containsExactly("STALLED");
    assertThat(alert(0).tier()).isEqualTo(Tier.WARN);
  }

  @Test
  void aTerminatedRootPagesOnce() throws Exception {
    Run run = open("a: { JOB }");
    claim(run, "a");
    var record = ledger.runs().find(run.id()).orElseThrow();
    ledger.runs().close(record, State.HALTED, Ending.cutShort(run.id()).message());
    tickAt("01:01", "09:00");

    assertThat(ledger.outbox().open()).extracting("alert.event").containsExactly(Event.HALTED);
  }

  @Test
  void waitingForATimeARetryOrALongJobIsNoStall() throws Exception {
    Run run =
        open(
            """
            c: { notBefore: '03:00', jobs: { a: { notBefore: '04:00', timeout: 1h, JOB,
                 retry: { backoff: 1h, maxBackoff: 1h } } } }
            """);
    tickAt("04:09");
    ledger.attempts().fail(claim(run, "a"), Outcome.TIMED_OUT, "It ran out of time.");
    tickAt("05:15");
    claim(run, "a");
    tickAt("07:24");
    assertThat(alerts()).isEmpty();

    tickAt("07:26");
    assertThat(alerts()).containsExactly("STALLED");
  }

  @Test
  void aJobThatWaitsForAFileIsNeitherStalledNorRetryingUntilItStopsLooking() throws Exception {
    Run run = open("a: { timeout: 1d, JOB }");
    ledger.attempts().fail(claim(run, "a"), Outcome.WAITING, "No file yet.");
    tickAt("01:24");
    ledger.attempts().fail(claim(run, "a"), Outcome.WAITING, "No file yet.");
    tickAt("01:57");
    assertThat(ledger.outbox().open()).isEmpty();
    NodeRecord shown = Status.read(ledger, run.id()).orElseThrow().tree().node("a");
    assertThat(shown.state()).isEqualTo(NodeRecord.State.WAITING);
    assertThat(shown.cause()).isEqualTo("No file yet.");

    tickAt("01:59");
    assertThat(alerts()).containsExactly("STALLED");
  }

  @Test
  void aRunThatIsNeverClosedIsAStall() throws Exception {
    work(open("a: { JOB }"), "a", 1);
    tickAt("01:12");

    assertThat(alerts()).containsExactly("STALLED");
    assertThat(alert(0).cause()).contains("should have closed");
  }

  @Test
  void aCancelledRunThatIsLeftSoWarnsUntilItIsStartedAgain() throws Exception {
    end(open("a: { JOB }"), State.CANCELLED);
    tickAt("01:29");
    assertThat(alerts()).isEmpty();

    tickAt("01:31", "02:00");
    assertThat(alerts()).containsExactly("UNFINISHED");

    succeed(start("2027-01-04"));
    tickAt("02:01");
    assertThat(alerts()).containsExactly("UNFINISHED, resolved");
  }

  @Test
  void aHaltIsOutOfBoundsButNoSecondAlert() throws Exception {
    Run run = open("a: { JOB }");
    ledger.jobs().halt(run.id(), "a", "It failed.");
    end(run, State.HALTED);
    var ofTheHalt = ledger.outbox().all();
    tickAt("09:00");

    assertThat(ledger.outbox().all()).isEqualTo(ofTheHalt);
    assertThat(outlook().troubles()).extracting("event").containsExactly(Event.HALTED);
  }

  private Run open(String jobs) throws IOException {
    pipeline(DAILY, jobs);
    at("01:00");
    return fire();
  }
}
