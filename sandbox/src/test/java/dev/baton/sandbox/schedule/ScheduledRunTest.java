package dev.baton.sandbox.schedule;

import static io.temporal.api.enums.v1.ScheduleOverlapPolicy.SCHEDULE_OVERLAP_POLICY_BUFFER_ALL;
import static io.temporal.api.enums.v1.ScheduleOverlapPolicy.SCHEDULE_OVERLAP_POLICY_UNSPECIFIED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.definitions.slot.Run;
import dev.baton.ledger.RunRecord;
import dev.baton.sandbox.Jvm;
import dev.baton.starter.Started;
import dev.baton.starter.schedule.Schedules;
import io.temporal.api.enums.v1.ScheduleOverlapPolicy;
import io.temporal.client.schedules.ScheduleBackfill;
import io.temporal.client.schedules.ScheduleClient;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Year;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** A worker in its own process syncs the Schedules, and they start its runs. */
class ScheduledRunTest extends ServerCase {
  private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");
  private static final ZoneId NEW_YORK = ZoneId.of("America/New_York");
  private final int lastYear = Year.now(ZoneOffset.UTC).getValue() - 1;

  /** Half a day away, so that nothing fires by itself. */
  private final String farOff =
      "0 " + LocalTime.now(ZoneOffset.UTC).plusHours(12).getHour() + " * * *";

  private Jvm worker;

  @BeforeAll
  void startWorker() throws IOException {
    pipeline("skipped", NEW_YORK.getId(), "30 2 * 3 SUN", "");
    pipeline("east", BERLIN.getId(), "30 2 * 10 SUN", "");
    pipeline("west", NEW_YORK.getId(), "30 1 * 11 SUN", "");
    pipeline("slow", "UTC", farOff, "");
    pipeline("triggered", "UTC", farOff, "");
    worker = server.startWorker(Map.of());
  }

  @Test
  void aSlotThatTheClocksSkipRunsAtTheEndOfTheGap() throws Exception {
    ZoneOffsetTransition gap = change(NEW_YORK, "01");

    backfillAround("skipped", gap);

    eventually(() -> succeeded("skipped"));
    assertThat(runsOn("skipped", gap)).containsExactly(gap.getInstant());
  }

  @Test
  void aRepeatedSlotRunsInItsFirstPassEastOfGreenwichToo() throws Exception {
    ZoneOffsetTransition overlap = change(BERLIN, "07");

    backfillAround("east", overlap);

    assertThat(endOfFiring("east", overlap.getInstant().minusSeconds(1800)))
        .contains("1 job done now");
  }

  @Test
  void theSecondFiringOfARepeatedSlotDoesNotRestartItsRun() throws Exception {
    ZoneOffsetTransition overlap = change(NEW_YORK, "07");
    String path = "/west/" + overlap.getDateTimeAfter().toLocalDate();
    service.fail(path, 400);

    backfillAround("west", overlap);

    assertThat(endOfFiring("west", overlap.getInstant().plusSeconds(1800)))
        .contains("has had its start");
    assertThat(runsOn("west", overlap)).containsExactly(overlap.getInstant().minusSeconds(1800));
    assertThat(service.calls(path)).hasSize(1);
  }

  @Test
  void aRunThatOverrunsDoesNotHoldUpTheNext() throws Exception {
    String first = "/slow/" + lastYear + "-06-01";
    service.hold(first);
    Instant from = Instant.parse(lastYear + "-06-01T00:00:00Z");

    backfill(
        "slow",
        from.minusSeconds(1),
        from.plus(Duration.ofDays(2)).minusSeconds(1),
        SCHEDULE_OVERLAP_POLICY_UNSPECIFIED);

    service.awaitCalls(first, 1);
    eventually(() -> succeeded("slow"));
    assertThat(server.ledger().runs().running("slow")).hasSize(1);
    service.release(first);
  }

  @Test
  void aTriggerRunsTheLatestSlot() throws Exception {
    awaitSchedule("triggered");

    server.cli("schedule", "trigger", "-s", "baton-triggered");

    eventually(() -> succeeded("triggered"));
    Instant latest = server.ledger().timetables().all().get("triggered").latest(Instant.now());
    assertThat(server.ledger().runs().latest("triggered").orElseThrow().run().asOf())
        .isEqualTo(latest);
  }

  @Test
  void aFileAddedWhileTemporalIsDownIsSyncedOnceItIsBack() throws Exception {
    awaitSchedule("triggered");
    server.stop();
    pipeline("late", "UTC", farOff, "");
    worker.awaitLine("ScheduleKeeper failed");

    server.restart();

    awaitSchedule("late");
    assertThat(schedules.find("late").orElseThrow().cron()).isEqualTo(farOff);
  }

  private ZoneOffsetTransition change(ZoneId zone, String afterMonth) {
    return zone.getRules()
        .nextTransition(Instant.parse(lastYear + "-" + afterMonth + "-01T00:00:00Z"));
  }

  private void backfillAround(String pipeline, ZoneOffsetTransition change) throws Exception {
    Duration hours = Duration.ofHours(3);
    backfill(
        pipeline,
        change.getInstant().minus(hours),
        change.getInstant().plus(hours),
        SCHEDULE_OVERLAP_POLICY_BUFFER_ALL);
  }

  private List<Instant> runsOn(String pipeline, ZoneOffsetTransition change) {
    LocalDate day = change.getDateTimeAfter().toLocalDate();
    return server.ledger().runs().of(pipeline).between(day, day).stream().map(Run::asOf).toList();
  }

  private String endOfFiring(String pipeline, Instant nominal) throws Exception {
    String id = "start/" + pipeline + "-" + nominal;
    eventually(
        () -> server.client().listExecutions("WorkflowId = '" + id + "'").findAny().isPresent());
    return new Started(server.client().newUntypedWorkflowStub(id)).awaitEnd().message();
  }

  private boolean succeeded(String pipeline) {
    return server
        .ledger()
        .runs()
        .latest(pipeline)
        .filter(run -> run.state() == RunRecord.State.SUCCEEDED)
        .isPresent();
  }

  private void awaitSchedule(String pipeline) throws Exception {
    eventually(() -> schedules.find(pipeline).isPresent());
  }

  /** Without an overlap policy, the Schedule's own holds. */
  private void backfill(String pipeline, Instant from, Instant to, ScheduleOverlapPolicy policy)
      throws Exception {
    awaitSchedule(pipeline);
    ScheduleClient.newInstance(server.client().getWorkflowServiceStubs())
        .getHandle(Schedules.id(pipeline))
        .backfill(List.of(new ScheduleBackfill(from, to, policy)));
  }
}
