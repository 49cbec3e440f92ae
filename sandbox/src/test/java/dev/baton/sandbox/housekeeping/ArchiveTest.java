package dev.baton.sandbox.housekeeping;

import static dev.baton.sandbox.ResultAssert.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.baton.ledger.alert.Alert;
import dev.baton.ledger.alert.Event;
import dev.baton.ledger.alert.Outbox;
import dev.baton.ledger.retention.OldRows;
import dev.baton.ledger.retention.Shelf;
import dev.baton.sandbox.Result;
import dev.baton.sandbox.Shell;
import dev.baton.sandbox.storage.StorageStandIn;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;

class ArchiveTest extends HousekeepingCase {
  private static final ObjectMapper JSON = new ObjectMapper();

  @Test
  void oldRowsMoveToTheBucketAndWhatTheGuaranteesRestOnStays() throws IOException {
    pipeline(SAVER);
    assertThat(sandbox.run("p", SUNDAY)).succeeded();
    assertThat(sandbox.redo("p", SUNDAY, "saver")).succeeded();
    saverHalts = true;
    assertThat(sandbox.run("p", MONDAY)).halted("saver");
    var lasting = lasting();

    assertThat(summary(keepHouseAfter(89))).startsWith("0 attempts, 0 savepoints");
    assertThat(summary(keepHouseAfter(1))).startsWith("2 attempts, 2 savepoints");

    assertThat(lasting()).isEqualTo(lasting);
    assertThat(archived("attempts/p/" + SUNDAY))
        .map(line -> line.get("format") + " " + line.get("table") + " " + line.at("/row/token"))
        .containsExactly("1 \"attempts\" 1", "1 \"attempts\" 2");
    assertThat(archived("savepoints/"))
        .map(line -> line.at("/row/label").asText() + "=" + line.at("/row/value").asText())
        .containsExactly("day=true", "day=true");
    assertThat(sandbox.ledger().attempts().of(id(SUNDAY))).isEmpty();
    assertThat(sandbox.ledger().attempts().of(id(MONDAY))).hasSize(1);

    blocksRun.clear();
    saverHalts = false;
    assertThat(sandbox.run("p", SUNDAY)).succeeded();
    assertThat(sandbox.run("p", MONDAY)).succeeded();
    assertThat(blocksRun).isEmpty();
    assertThat(sandbox.redo("p", SUNDAY, "saver").tree().node("saver").attempts()).isEqualTo(3);
    assertThat(blocksRun).containsExactly(SUNDAY);
  }

  @Test
  void anAlertGoesOnlyOnceItIsOverAndToldAndItsRunIsFinished() throws IOException {
    pipeline(SAVER);
    saverHalts = true;
    assertThat(sandbox.run("p", MONDAY)).halted("saver");
    Outbox outbox = sandbox.ledger().outbox();
    outbox.raise(Alert.of(Event.SKIPPED, id(MONDAY), "kept: its run is halted"));
    outbox.raise(Alert.of(Event.SKIPPED, id(SATURDAY), "news"));
    outbox.raise(Alert.of(Event.MISSED, "p", "over").withKey("early"));
    outbox.raise(Alert.of(Event.MISSED, "p", "kept: it was over only lately").withKey("late"));
    outbox.raise(Alert.of(Event.MISSED, "p", "kept: it is open").withKey("open"));
    outbox.resolve("early");
    // As once every channel has been told all that.
    ledger().sql("DELETE FROM deliveries").update();
    outbox.raise(Alert.of(Event.SKIPPED, id(SUNDAY), "kept: a channel has yet to hear"));
    sandbox.pass(Duration.ofDays(2));
    outbox.resolve("late");

    keepHouseAfter(88);

    assertThat(archived("alerts/p/" + MONDAY))
        .map(line -> line.at("/row/cause").asText())
        .containsExactlyInAnyOrder("news", "over");
    assertThat(outbox.all())
        .map(raised -> raised.alert().cause())
        .doesNotContain("news", "over")
        .filteredOn(cause -> cause.startsWith("kept"))
        .hasSize(4);
  }

  @Test
  void aJobThatWasTurnedOffHalfwayKeepsItsSavepoints() {
    pipeline("saver: { custom: { bean: saver }, when: beta }");
    Shell shell = new Shell(sandbox);
    shell.type("flag", "set", "beta", "on");
    saverHalts = true;
    assertThat(sandbox.run("p", MONDAY)).halted("saver");
    shell.type("flag", "set", "beta", "off");
    assertThat(sandbox.run("p", MONDAY)).succeeded();

    keepHouseAfter(90);

    saverHalts = false;
    shell.type("flag", "set", "beta", "on");
    assertThat(sandbox.run("p", MONDAY)).succeeded().done("saver");
    assertThat(blocksRun).containsExactly("ever", MONDAY);
  }

  @Test
  void aJobThatHaltedInASupersededPollLosesItsSavepointsAndNeverGoesOnWithThem() {
    sandbox.file(
        "p.yaml", "name: p\nzone: UTC\nschedule: '0 1 * * *'\ncatchUp: latest\njobs:\n  " + SAVER);
    saverHalts = true;
    assertThat(sandbox.run("p", SUNDAY)).halted("saver");
    saverHalts = false;
    assertThat(sandbox.run("p", MONDAY)).succeeded();

    assertThat(summary(keepHouseAfter(90))).startsWith("2 attempts, 2 savepoints");
    assertThat(sandbox.ledger().jobs().find(id(SUNDAY), "saver").orElseThrow().work().generation())
        .isEqualTo(2);
  }

  @Test
  void nothingIsDeletedBeforeTheBucketHasItAndARepeatStoresItOnce() throws IOException {
    pipeline(SAVER);
    assertThat(sandbox.run("p", MONDAY)).succeeded();
    sandbox.pass(Duration.ofDays(92));

    sandbox.standIns().storage().failUploads(403);
    assertThat(sandbox.run("housekeeping", null)).halted("ledger_rows").says("Cloud Storage");
    assertThat(sandbox.ledger().attempts().of(id(MONDAY))).hasSize(1);
    sandbox.standIns().storage().mend();

    ledger()
        .sql("CREATE TABLE pin AS SELECT run_id, job, token FROM attempts WHERE job = 'saver'")
        .update();
    ledger()
        .sql("ALTER TABLE pin ADD FOREIGN KEY (run_id, job, token) REFERENCES attempts")
        .update();
    assertThat(sandbox.run("housekeeping", null)).halted("ledger_rows");
    assertThat(archived("attempts/")).hasSize(1);
    ledger().sql("DROP TABLE pin").update();

    assertThat(summary(sandbox.run("housekeeping", null))).startsWith("1 attempt, 1 savepoint");
    assertThat(archived("attempts/")).hasSize(1);
  }

  @Test
  void aBatchIsBoundedInRowsAndInBytes() throws IOException {
    pipeline(SAVER);
    assertThat(sandbox.run("p", SUNDAY)).succeeded();
    assertThat(sandbox.run("p", MONDAY)).succeeded();
    String more =
        "INSERT INTO savepoints SELECT ?, 'saver', 1, n, repeat('1', ?), ?::timestamptz"
            + " FROM generate_series(1, ?) n";
    ledger().sql(more).params(id(SUNDAY).toString(), 1, MONDAY, 5_500).update();
    ledger().sql(more).params(id(MONDAY).toString(), 3 << 20, MONDAY, 7).update();

    OldRows old = sandbox.ledger().oldRows(Shelf.SAVEPOINTS, farAhead());
    assertThat(old.days()).map(day -> old.next(day).size()).containsExactly(5_000, 6);

    assertThat(summary(keepHouseAfter(90))).contains("5,509 savepoints");
    assertThat(archived("savepoints/")).hasSize(5_509);
  }

  private List<List<Map<String, Object>>> lasting() {
    return Stream.of(
            "runs t WHERE pipeline = 'p'",
            "jobs t WHERE run_id LIKE 'p/%'",
            "requests t WHERE run_id LIKE 'p/%'",
            "pipeline_savepoints t")
        .map(
            rows ->
                ledger().sql("SELECT t::text FROM " + rows + " ORDER BY 1").query().listOfRows())
        .toList();
  }

  private List<JsonNode> archived(String folder) throws IOException {
    StorageStandIn storage = sandbox.standIns().storage();
    List<JsonNode> lines = new ArrayList<>();
    for (String name : storage.objects()) {
      if (name.startsWith("baton/archive/" + folder)) {
        byte[] zipped = storage.client().readAllBytes(StorageStandIn.BUCKET, name);
        byte[] text = new GZIPInputStream(new ByteArrayInputStream(zipped)).readAllBytes();
        for (String line : new String(text, UTF_8).lines().toList()) {
          lines.add(JSON.readTree(line));
        }
      }
    }
    return lines;
  }

  private static String summary(Result result) {
    return result.output("ledger_rows").summary();
  }
}
