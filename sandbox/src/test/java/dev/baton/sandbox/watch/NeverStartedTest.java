package dev.baton.sandbox.watch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.activities.watch.Watchdog;
import dev.baton.definitions.slot.Run;
import dev.baton.ledger.RunRecord.State;
import dev.baton.ledger.Signature;
import dev.baton.ledger.alert.Event;
import dev.baton.ledger.alert.Tier;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class NeverStartedTest extends WatchCase {
  private static final String ONE_JOB = "a: { JOB }";

  @Test
  void aMissingRunPagesOnceAfterItsGraceAndIsResolvedByItsStart() throws Exception {
    pipeline(DAILY + "tags: { team: growth }\n", ONE_JOB);
    tickAt("01:09");
    assertThat(alerts()).isEmpty();

    tickAt("01:11", "01:12", "09:00");
    assertThat(alerts()).containsExactly("NEVER_STARTED");
    assertThat(alert(0).command()).isEqualTo("baton run p --at 2027-01-04T01:00");
    assertThat(alert(0).tags()).containsEntry("team", "growth");

    start("2027-01-04");
    tickAt("09:01");
    assertThat(alerts()).containsExactly("NEVER_STARTED, resolved");
  }

  @Test
  void theRootsStartByTakesThePlaceOfTheGrace() throws Exception {
    pipeline(DAILY + "startBy: '02:00'\n", ONE_JOB);
    tickAt("01:59");
    assertThat(alerts()).isEmpty();

    tickAt("02:01");
    fire();
    tickAt("02:02", "02:03");

    assertThat(alerts()).containsExactly("NEVER_STARTED, resolved");
  }

  @Test
  void eachMissedDayPagesAndStaysOpenUntilItIsRunOrAbandoned() throws Exception {
    pipeline(DAILY, ONE_JOB);
    tickAt("01:11", "05T01:11", "06T01:00");
    succeed(fire());
    ledger.steering().abandon(find("2027-01-05"), new Signature("on-call", "no data"));
    tickAt("06T02:00");

    assertThat(alerts()).containsExactly("NEVER_STARTED", "NEVER_STARTED, resolved");
  }

  @Test
  void aLongOutageOfAllWorkersIsOnePageThatLastsUntilItsLastSlotIsRun() throws Exception {
    pipeline(DAILY, ONE_JOB);
    tickAt("07T12:00");
    assertThat(alerts()).containsExactly("NEVER_STARTED");
    assertThat(alert(0).cause()).contains("3 more", "p/2027-01-07T01:00");
    assertThat(alert(0).command()).isEqualTo("baton backfill p 2027-01-04 2027-01-07");

    Stream.of("04", "05", "07").forEach(day -> succeed(start("2027-01-" + day)));
    tickAt("12:01");
    assertThat(alerts()).containsExactly("NEVER_STARTED");
    assertThat(outlook().troubles()).singleElement().asString().contains("p/2027-01-06T01:00");

    succeed(start("2027-01-06"));
    tickAt("12:02");
    assertThat(alerts()).containsExactly("NEVER_STARTED, resolved");
  }

  @Test
  void aFrequentPipelinePagesTwiceADayWhileTemporalIsDown() throws Exception {
    pipeline("schedule: '*/5 * * * *'\n", ONE_JOB);
    for (int hour = 1; hour < 24; hour++) {
      tickAt("%02d:01".formatted(hour));
    }

    assertThat(alerts()).containsExactly("NEVER_STARTED", "NEVER_STARTED");
    assertThat(outlook().troubles()).hasSize(23 * 12 - 1);
  }

  @Test
  void workersThatLookAtOnceRaiseOnePageForEachDay() throws Exception {
    pipeline(DAILY, ONE_JOB);
    List<Watchdog> workers = Stream.generate(() -> watchdog(folder, null)).limit(4).toList();
    for (int day = 4; day < 10; day++) {
      at("0" + day + "T01:11");
      // Their clocks are never quite the same.
      workers.stream()
          .map(worker -> (Runnable) () -> worker.tick(now.plusMillis(workers.indexOf(worker))))
          .map(pass -> CompletableFuture.runAsync(pass, task -> new Thread(task).start()))
          .toList()
          .forEach(CompletableFuture::join);
    }

    assertThat(alerts()).hasSize(6).containsOnly("NEVER_STARTED");
  }

  @Test
  void aWorkerWhoseClockIsBehindTakesNoPageBack() throws Exception {
    pipeline(DAILY, ONE_JOB);
    tickAt("01:11");

    watchdog(folder, null).tick(now.minusSeconds(90));

    assertThat(alerts()).containsExactly("NEVER_STARTED");
  }

  @Test
  void aFirstDayAndAMovedSchedulePageNoOneForThePast() throws Exception {
    at("10:00");
    pipeline(DAILY + "cutoff: '06:00'\n", ONE_JOB);
    tickAt("11:00");
    pipeline("schedule: '30 10 * * *'\ncutoff: '10:45'\n", ONE_JOB);
    tickAt("12:00", "05T10:35");
    assertThat(alerts()).isEmpty();

    tickAt("05T10:41");
    assertThat(alerts()).containsExactly("NEVER_STARTED");
  }

  @Test
  void aDayThatRanBeforeItsScheduleMovedLaterIsNotMissed() throws Exception {
    pipeline(DAILY, ONE_JOB);
    at("01:00");
    succeed(fire());
    at("02:00");
    pipeline("schedule: '0 3 * * *'\n", ONE_JOB);
    tickAt("04:00");

    assertThat(alerts()).isEmpty();
  }

  @Test
  void aClosedDayWhoseStartNeverCameIsOnlyAWarning() throws Exception {
    at("09T00:00");
    pipeline(DAILY + "calendar: fed\ncutoff: '06:00'\n", ONE_JOB);
    tickAt("07:00", "10T07:00");
    assertThat(alerts()).containsExactly("NEVER_STARTED");
    assertThat(alert(0).tier()).isEqualTo(Tier.WARN);

    at("11T01:00");
    succeed(fire());
    tickAt("02:00");
    assertThat(alerts()).containsExactly("NEVER_STARTED, resolved");
  }

  @Test
  void aClosedDayThatWasRecordedAsSkippedIsNoTrouble() throws Exception {
    at("08T00:00");
    pipeline(DAILY + "calendar: fed\ncutoff: '06:00'\n", ONE_JOB);
    at("01:00");
    succeed(fire());
    for (String day : List.of("09", "10")) {
      at(day + "T01:00");
      ledger.excuses().skip(find("2027-01-" + day), "It is closed.", Map.of());
      tickAt("01:11", "07:00");
    }

    assertThat(alerts()).isEmpty();
    assertThat(outlook().troubles()).isEmpty();
  }

  @Test
  void pollsThatFailInARowPageOnceAndASuccessClearsThemAll() throws Exception {
    pipeline("schedule: '*/5 * * * *'\ncatchUp: latest\n", ONE_JOB);
    for (int minute = 0; minute < 45; minute += 15) {
      at("00:%02d".formatted(minute));
      Run run = fire();
      claim(run, "a");
      tickAt("00:%02d".formatted(minute + 14));
      ledger.jobs().halt(run.id(), "a", "It failed.");
      end(run, State.HALTED);
      watchdog.tick(now);
    }
    assertThat(ledger.outbox().all()).extracting("alert.event").containsExactly(Event.HALTED);

    at("00:45");
    Run success = fire();
    succeed(success);
    ledger.excuses().supersedeBefore(success);
    tickAt("00:46");
    assertThat(ledger.outbox().open()).isEmpty();
    assertThat(outlook().troubles()).isEmpty();
  }

  @Test
  void missedPollsShareOnePageWhichASuccessResolves() throws Exception {
    pipeline("schedule: '0 * * * *'\ncatchUp: latest\n", ONE_JOB);
    tickAt("00:11", "01:11", "05T09:11");
    assertThat(alerts()).containsExactly("NEVER_STARTED");
    assertThat(alert(0).command()).isEqualTo("baton run p");

    at("05T10:00");
    succeed(fire());
    tickAt("10:11");
    assertThat(alerts()).containsExactly("NEVER_STARTED, resolved");
  }

  @Test
  void aPollThatWaitsForTheOneBeforeItIsNotMissed() throws Exception {
    pipeline("schedule: '*/5 * * * *'\ncatchUp: latest\n", ONE_JOB);
    Run run = fire();
    var claim = claim(run, "a");
    tickAt("00:20");
    at("00:27");
    finish(claim);
    end(run, State.SUCCEEDED);
    tickAt("00:39");
    assertThat(alerts()).isEmpty();

    tickAt("00:41");
    assertThat(alerts()).containsExactly("NEVER_STARTED");
  }
}
