package dev.baton.sandbox.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.util.Timestamps;
import dev.baton.definitions.PipelineFolder;
import dev.baton.definitions.slot.ClockChanges;
import dev.baton.definitions.slot.Timetable;
import dev.baton.sandbox.Shell.Reply;
import dev.baton.starter.schedule.Schedules;
import dev.baton.starter.schedule.Sync;
import io.temporal.api.workflowservice.v1.ListScheduleMatchingTimesRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.util.FileSystemUtils;

class SyncTest extends ServerCase {
  private static final String DAILY = "0 1 * * *";

  @BeforeEach
  void emptyFolder() throws IOException {
    FileSystemUtils.deleteRecursively(pipelines);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      America/New_York    | 30 1,2 * * *
      America/Toronto     | */20 0-3 * 3,11 SUN
      Europe/Berlin       | 30 2 * * *
      Europe/Berlin       | */20 0-4 * 3,10 SUN
      Australia/Sydney    | 0,30 2 * * *
      Australia/Lord_Howe | 15,45 1,2 * 4,10 SUN
      America/Santiago    | 30 0,23 * * *
      America/Sao_Paulo   | 0 9 13 * FRI
      Asia/Tokyo          | 0 9 */2 * SAT-MON
      """)
  void temporalFiresAtEachSlotOfAYearAndOtherwiseOnlyToRepeatOne(ZoneId zone, String cron)
      throws IOException {
    pipeline("times", zone.getId(), cron, "");
    Timetable timetable = Timetable.of(zone, cron);
    LocalDate first = LocalDate.of(2027, 1, 1);
    Instant start = first.atStartOfDay(zone).toInstant();
    assertThat(new Sync(schedules).apply(new PipelineFolder(pipelines).load(), start))
        .noneMatch(change -> change.outcome() == Sync.Outcome.FAILED);

    var request =
        ListScheduleMatchingTimesRequest.newBuilder()
            .setNamespace("default")
            .setScheduleId(Schedules.id("times"))
            .setStartTime(Timestamps.fromSeconds(start.getEpochSecond() - 1))
            .setEndTime(
                Timestamps.fromSeconds(first.plusYears(1).atStartOfDay(zone).toEpochSecond() - 1));
    List<Instant> firings =
        server
            .client()
            .getWorkflowServiceStubs()
            .blockingStub()
            .listScheduleMatchingTimes(request.build())
            .getStartTimeList()
            .stream()
            .map(time -> Instant.ofEpochSecond(time.getSeconds()))
            .toList();

    List<Instant> slots =
        first
            .datesUntil(first.plusYears(1))
            .flatMap(date -> timetable.slotsOn(date).stream())
            .toList();
    assertThat(slots).isNotEmpty().isSubsetOf(firings);
    assertThat(firings)
        .doesNotHaveDuplicates()
        .allMatch(time -> new ClockChanges(timetable).slotOf(time).isPresent());
  }

  @Test
  void aSyncKeepsAPauseAndRewritesOnlyWhatDiffers() throws Exception {
    pipeline("paused", "Europe/Berlin", DAILY, "");
    assertThat(sync().out()).contains("created    paused");
    assertThat(sync().out()).contains("unchanged  paused");
    assertThat(server.cli("schedule", "describe", "-s", "baton-paused", "-o", "json"))
        .contains("ALLOW_ALL", "\"86400s\"")
        .doesNotContain("updateTime");
    assertThat(
            type("schedules", "pause", "paused", "--by", "on-call", "--reason", "migration").out())
        .contains("Paused by on-call: migration");

    pipeline("paused", "Europe/Berlin", "30 2 * * *", "catchUp: latest");
    assertThat(sync().out()).contains("updated    paused");

    assertThat(server.cli("schedule", "describe", "-s", "baton-paused", "-o", "json"))
        .contains("BUFFER_ONE");
    eventually(() -> type("schedules", "list").out().contains("paused "));
    assertThat(type("schedules", "list", "--json").out())
        .contains(
            "\"schedule\":\"30 2 * * *\",\"zone\":\"Europe/Berlin\",\"paused\":true,\"note\":\"Paused by on-call: migration\"");
    assertThat(type("schedules", "resume", "paused").out()).contains("next 2");
    assertThat(type("schedules", "pause", "pausd").err()).contains("Did you mean \"paused\"?");
  }

  @Test
  void anotherOwnersScheduleIsNeverTouched() throws Exception {
    server.cli(
        "schedule",
        "create",
        "-s",
        "baton-theirs",
        "--cron",
        "0 0 29 2 *",
        "--type",
        "Theirs",
        "--task-queue",
        "theirs");
    String before = server.cli("schedule", "describe", "-s", "baton-theirs", "-o", "json");
    pipeline("theirs", "UTC", DAILY, "");
    pipeline("well", "UTC", DAILY, "");

    Reply reply = sync();
    assertThat(reply.exit()).isEqualTo(1);
    assertThat(reply.out()).contains("baton-theirs that Baton did not make", "created    well");
    assertThat(type("schedules", "pause", "theirs").exit()).isEqualTo(2);
    server.file("theirs.yaml", "name: theirs\njobs: {a: {http: {url: '${u}'}}}");
    assertThat(sync().exit()).isZero();
    Files.delete(pipelines.resolve("theirs.yaml"));
    assertThat(sync().exit()).isZero();

    assertThat(server.cli("schedule", "describe", "-s", "baton-theirs", "-o", "json"))
        .isEqualTo(before);
  }

  @Test
  void aScheduleGoesOnlyWhenItsPipelineOrCronSurelyHas() throws Exception {
    pipeline("gone", "UTC", DAILY, "");
    pipeline("manual", "UTC", DAILY, "");
    sync();
    eventually(() -> type("schedules", "list").out().contains("gone "));

    server.file("gone.yaml", "{{{");
    server.file("manual.yaml", "name: manual\njobs: {a: {http: {url: '${u}'}}}");
    assertThat(sync().out()).contains("kept       gone", "removed    manual");
    FileSystemUtils.deleteRecursively(pipelines);
    assertThat(sync().out()).contains("kept       gone");
    Files.createDirectories(pipelines);
    assertThat(sync().out()).contains("kept       gone");
    server.file("own.calendar.yaml", "base: fed");
    assertThat(sync().out()).contains("kept       gone");

    pipeline("other", "UTC", DAILY, "");
    assertThat(sync().out()).contains("removed    gone");
    assertThat(schedules.find("gone")).isEmpty();
  }

  @Test
  void severalSyncsAtOnceAgree() throws IOException {
    for (String cron : List.of(DAILY, "0 5 * * *")) {
      pipeline("raced", "UTC", cron, "");

      var racing =
          Stream.generate(
                  () -> CompletableFuture.supplyAsync(this::sync, task -> new Thread(task).start()))
              .limit(4)
              .toList();

      assertThat(racing).map(CompletableFuture::join).allMatch(reply -> reply.exit() == 0);
      assertThat(schedules.find("raced").orElseThrow().cron()).isEqualTo(cron);
    }
  }

  private Reply sync() {
    return type("schedules", "sync", "--pipelines", pipelines.toString());
  }
}
