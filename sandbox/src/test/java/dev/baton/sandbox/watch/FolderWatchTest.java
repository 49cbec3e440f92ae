package dev.baton.sandbox.watch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.activities.watch.Watchdog;
import dev.baton.ledger.alert.Tier;
import dev.baton.sandbox.http.ServiceStandIn;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.JdbcTemplate;

/** Definitions that break, vanish or differ between workers, and the watch on the watchdog. */
class FolderWatchTest extends WatchCase {
  @Test
  void aDefinitionThatNoLongerLoadsPagesOnceAnEpisode() throws Exception {
    pipeline("", "a: { JOB }");
    pipeline("", "a: { needs: nobody, JOB }");
    assertThat(alert(0).cause()).contains("p.yaml:4", "nobody");
    tickAt("00:01");
    pipeline("", "a: { JOB }");
    at("00:02");
    pipeline("", "a: [ not yaml");

    assertThat(alerts()).containsExactly("BROKEN_DEFINITION, resolved", "BROKEN_DEFINITION");
  }

  @Test
  void aMissedSlotStaysMissedForAWorkerThatStartsWithABrokenDefinition() throws Exception {
    pipeline(DAILY, "a: { JOB }");
    tickAt("01:11");
    watchdog = watchdog(folder, null);
    at("01:20");
    pipeline(DAILY, "a: {}");

    assertThat(alerts()).containsExactly("NEVER_STARTED", "BROKEN_DEFINITION");
  }

  @Test
  void aRemovedPipelineSaysSoOnceAndOwesNothingWhenItComesBack() throws Exception {
    pipeline(DAILY, "a: { JOB }");
    Files.writeString(folder.resolve("q.yaml"), yaml("q", "", "a: { JOB }"));
    Files.delete(folder.resolve("p.yaml"));
    tickAt("00:01", "09:00");
    assertThat(alerts()).containsExactly("REMOVED");

    tickAt("06T09:00", "07T09:00");
    pipeline(DAILY, "a: { JOB }");
    tickAt("07T10:00");
    assertThat(alerts()).containsExactly("REMOVED, resolved");
  }

  @Test
  void aCalendarThatEndsWithinNinetyDaysWarnsUntilItIsExtended() throws Exception {
    String calendar = "calendar: { firstYear: 2027, lastYear: %d }\n";
    now = Instant.parse("2027-10-02T12:00:00Z");
    pipeline(calendar.formatted(2027), "a: { JOB }");
    assertThat(alerts()).isEmpty();

    now = Instant.parse("2027-10-03T12:00:00Z");
    tickAt("12:00", "13:00");
    assertThat(alerts()).containsExactly("CALENDAR_ENDING");
    assertThat(alert(0).cause()).contains("ends with 2027");

    at("14:00");
    pipeline(calendar.formatted(2028), "a: { JOB }");
    assertThat(alerts()).containsExactly("CALENDAR_ENDING, resolved");
  }

  @Test
  void aNewFileThatDoesNotLoadIsAWarning() throws Exception {
    Files.writeString(folder.resolve("q.yaml"), "name: q");
    pipeline("", "a: { JOB }");
    assertThat(alert(0).tier()).isEqualTo(Tier.WARN);

    Files.delete(folder.resolve("q.yaml"));
    tickAt("00:01");
    assertThat(alerts()).containsExactly("BROKEN_DEFINITION, resolved");
  }

  @Test
  void workersWithDifferentFoldersDoNotUndoEachOther(@TempDir Path older) throws Exception {
    Files.writeString(older.resolve("q.yaml"), yaml("q", "", "a: { JOB }"));
    Files.copy(older.resolve("q.yaml"), folder.resolve("q.yaml"));
    Watchdog withoutP = watchdog(older, null);
    at("00:59");
    pipeline(DAILY, "a: { JOB }");
    for (int minute = 0; minute < 15; minute++) {
      tickAt("01:%02d".formatted(minute));
      withoutP.tick(now);
    }

    assertThat(alerts()).containsExactly("NEVER_STARTED");
  }

  @Test
  void theDeadManIsPingedOnlyByAPassThatWorked() throws Exception {
    try (ServiceStandIn monitor = ServiceStandIn.start()) {
      watchdog = watchdog(folder, monitor.url() + "/ping");
      pipeline(DAILY, "a: { JOB }");
      monitor.fail("/ping", 500);
      tickAt("00:01");
      assertThat(monitor.calls("/ping")).hasSize(2);

      new JdbcTemplate(pool).execute("DROP TABLE requests");
      assertThatThrownBy(() -> tickAt("00:02")).isInstanceOf(RuntimeException.class);
      assertThat(monitor.calls("/ping")).hasSize(2);
      assertThat(last.failures()).singleElement().asString().contains("cannot judge p");
    }
  }

  @Test
  void aBadDeadManUrlIsRefusedWithoutBeingQuoted() {
    assertThatThrownBy(() -> watchdog(folder, "monitor/secret token"))
        .hasMessageContaining("baton.watch.dead-man-url")
        .hasMessageNotContaining("secret")
        .hasNoCause();
  }
}
