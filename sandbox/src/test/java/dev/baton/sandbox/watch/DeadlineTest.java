package dev.baton.sandbox.watch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.definitions.slot.Run;
import dev.baton.ledger.Attempts.Outcome;
import dev.baton.ledger.Claim;
import dev.baton.ledger.RunRecord.State;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DeadlineTest extends WatchCase {
  private static final String CHAIN =
      "a: { timeout: 9h, JOB }\nb: { needs: a, cutoff: '03:00', timeout: 9h, JOB }";

  @Test
  void aMissedCutoffPagesOnceAndIsResolvedWhenItsNodeIsDone() throws Exception {
    pipeline(DAILY, CHAIN);
    at("01:00");
    Run run = fire();
    Claim a = claim(run, "a");
    tickAt("03:00");
    assertThat(alerts()).isEmpty();

    tickAt("03:01", "03:02");
    assertThat(alerts()).containsExactly("MISSED b");

    finish(a);
    work(run, "b", 8);
    tickAt("03:11", "03:12");
    assertThat(alerts()).containsExactly("MISSED b, resolved");
    assertThat(outlook().margins()).isEqualTo(Map.of("b", Duration.ofMinutes(-10)));
  }

  @Test
  void aRunThatWasLateBetweenTwoPassesIsToldOfOnce() throws Exception {
    pipeline(DAILY, CHAIN);
    at("01:00");
    Run run = fire();
    work(run, "a", 125);
    succeed(run);
    tickAt("04:00", "04:01");
    succeed(start("2027-01-04"));
    tickAt("04:02", "04:03");

    assertThat(alerts()).containsExactly("MISSED b, resolved");
    assertThat(alert(0).cause()).contains("5m after its cutoff");
    assertThat(ledger.history().unsettled("p")).isEmpty();
  }

  @Test
  void aRunThatNeverStartedMissesItsNodesTimesToo() throws Exception {
    pipeline(DAILY, "a: { startBy: '02:00', JOB }\nb: { cutoff: '03:00', JOB }");
    tickAt("01:11", "02:01", "03:01");
    assertThat(alerts()).containsExactly("NEVER_STARTED", "MISSED a", "MISSED b");

    Run run = start("2027-01-04");
    claim(run, "a");
    tickAt("03:02");
    assertThat(alerts())
        .containsExactly("NEVER_STARTED, resolved", "MISSED a, resolved", "MISSED b");
  }

  @Test
  void nodesThatMissTogetherShareAPageUnlessTheirTagsDiffer() throws Exception {
    pipeline(
        DAILY + "timeout: 9h\n",
        """
        a: { cutoff: '03:00', JOB }
        b: { cutoff: '03:00', JOB }
        c: { cutoff: '03:00', tags: { team: risk }, JOB }
        """);
    at("01:00");
    Claim a = claim(fire(), "a");
    tickAt("03:01");
    finish(a);
    tickAt("03:02");

    assertThat(alerts()).containsExactly("MISSED a", "MISSED c");
    assertThat(alert(0).cause()).contains("1 more: b.");
  }

  @Test
  void aBackfillARedoAndAnExtraRunPageNoOneForThePast() throws Exception {
    pipeline(DAILY + "startBy: '01:30'\n", CHAIN);
    at("01:00");
    succeed(fire());
    at("12:00");

    var runs = List.of(start("2027-01-04", "p"), start("2027-01-02"), start("now"));
    tickAt("12:01");
    runs.forEach(this::succeed);
    tickAt("12:02");

    assertThat(alerts()).isEmpty();
  }

  @Test
  void anExtraRunStartedInTimeIsHeldToItsCutoff() throws Exception {
    pipeline("", CHAIN);
    at("02:00");
    claim(start("now"), "a");
    tickAt("03:01");

    assertThat(alerts()).containsExactly("MISSED b");
  }

  @Test
  void aPageStaysOpenWhileItsRunIsMadeUpForOnALaterDay() throws Exception {
    pipeline(DAILY, CHAIN);
    at("01:00");
    Run run = fire();
    ledger.jobs().halt(run.id(), "a", "It failed.");
    end(run, State.HALTED);
    tickAt("03:01", "05T01:00");
    succeed(fire());

    start("2027-01-04");
    tickAt("01:01");
    assertThat(alerts()).contains("MISSED b");

    succeed(run);
    tickAt("01:02");
    assertThat(alerts()).contains("MISSED b, resolved").doesNotContain("MISSED b");
  }

  @Test
  void aJobAtTwiceItsUsualTimeRaisesAtRiskBeforeTheCutoffPasses() throws Exception {
    pipeline(DAILY, CHAIN);
    day("04T01:00", 40, 20);
    at("05T01:00");
    Run run = fire();
    Claim a = claim(run, "a");
    tickAt("01:01", "01:45");
    assertThat(alerts()).isEmpty();
    assertThat(outlook().margins()).containsEntry("b", Duration.ofMinutes(50));

    tickAt("02:20", "02:21");
    assertThat(alerts()).containsExactly("AT_RISK b");
    assertThat(alert(0).cause()).contains("20m after its cutoff", "a (running for 1h20m), b (20m)");

    finish(a);
    claim(run, "b");
    tickAt("02:22");
    assertThat(alerts()).containsExactly("AT_RISK b, resolved");
  }

  @Test
  void usualTimesLeaveOutOutliersRetriesAndTheWaitAfterAHalt() throws Exception {
    pipeline(DAILY, CHAIN);
    day("04T01:00", 10, 5);
    day("05T01:00", 12, 5);
    day("06T01:00", 600, 5);
    for (String day : List.of("07T01:00", "08T01:00")) {
      at(day);
      Run run = fire();
      ledger.attempts().fail(claim(run, "a"), Outcome.FAILED, "It failed.");
      at("09:00");
      work(run, "a", 1);
    }

    assertThat(ledger.history().usualTimes("p"))
        .isEqualTo(Map.of("a", Duration.ofMinutes(12), "b", Duration.ofMinutes(5)));
  }

  private void day(String slot, int minutesOfA, int minutesOfB) {
    at(slot);
    Run run = fire();
    work(run, "a", minutesOfA);
    work(run, "b", minutesOfB);
    end(run, State.SUCCEEDED);
  }
}
