package dev.baton.sandbox.stack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.baton.ledger.Attempts;
import dev.baton.ledger.Attempts.Outcome;
import dev.baton.sandbox.Jvm;
import dev.baton.sandbox.http.ServiceStandIn;
import dev.baton.sandbox.spanner.Hold;
import dev.baton.sandbox.spanner.Read;
import dev.baton.sandbox.spanner.SpannerDatabase;
import dev.baton.starter.Started;
import dev.baton.workflows.RunId;
import dev.baton.workflows.run.Ending;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** G2 and G6 on the real server, where workers are processes and starts come from its CLI. */
@Timeout(300)
class DevServerTest {
  private static final List<String> TABLES = List.of("a", "b", "c", "d");

  @TempDir static Path folder;
  private static DevServer server;
  private static ServiceStandIn service;
  private static SpannerDatabase shop;
  private static Jvm worker;

  /** Not before all, where a skip would go uncounted. */
  @BeforeEach
  void startOnce() throws Exception {
    if (server == null) {
      server = new DevServer(folder);
      service = ServiceStandIn.start();
      shop = server.standIns().spanner().database("shop");
      for (String name : TABLES) {
        var table = shop.createTable(Instant.EPOCH, name, "id INT64").partitions(1);
        table.upsert(Instant.EPOCH, 1).upsert(Instant.EPOCH, 2);
      }
      worker = startWorker();
    }
  }

  @AfterAll
  static void stop() {
    if (server != null) {
      server.close();
      service.close();
    }
  }

  @Test
  void aRunFinishesWhenItsWorkerIsKilledMidExportAndNothingFinishedIsReadAgain() throws Exception {
    server.file(
        "copy.yaml",
        "name: copy\nretry: { backoff: 100ms }\njobs: { shop: { export: { database: shop } } }");
    // Each table has an empty partition too, and the worker reads one at a time.
    int partitions = 2 * TABLES.size();
    Started started;
    try (Hold last = shop.holdReadsAfter(partitions - 1)) {
      started = server.start("{\"pipeline\": \"copy\"}");
      last.awaitHeld();
      worker.signal("KILL");
    }
    List<Read> beforeTheKill = rowReads();
    worker = startWorker();

    assertSucceeds(started);
    assertThat(beforeTheKill).hasSize(partitions);
    assertThat(rowReads().subList(partitions, rowReads().size()))
        .containsExactly(beforeTheKill.get(partitions - 1));
    for (String table : TABLES) {
      assertThat(server.standIns().bigQuery().rows("baton.copy__shop__" + table))
          .containsExactly(Map.of("id", 1L), Map.of("id", 2L));
    }
  }

  @Test
  void aWorkerThatIsToldToStopHandsItsJobOverWithoutUsingUpAnAttempt() throws Exception {
    Started started = startAndHold("handover");
    Jvm leaving = worker;
    worker = startWorker();

    leaving.signal("TERM");
    var calls = service.awaitCalls("/handover/second", 2);
    service.release("/handover/second");

    assertSucceeds(started);
    assertThat(calls.get(1).header("Idempotency-Key"))
        .isEqualTo(calls.get(0).header("Idempotency-Key"));
    assertThat(leaving.output()).contains(run("handover").child("second") + ": ");
    assertThat(server.ledger().attempts().of(run("handover")))
        .extracting(Attempts.Entry::job, Attempts.Entry::outcome)
        .containsExactly(
            tuple("first", Outcome.DONE),
            tuple("second", Outcome.INTERRUPTED),
            tuple("second", Outcome.DONE));
  }

  @Test
  void aTerminatedRootFailsItsStartAndANewStartFinishesTheRun() throws Exception {
    Started started = startAndHold("cut");

    server.cli("workflow", "terminate", "--workflow-id", run("cut").toString());
    Started.End end = started.awaitEnd();
    service.release("/cut/second");

    assertThat(end.state()).isNotEqualTo(Ending.State.SUCCEEDED);
    assertThat(end.message()).contains("baton run cut --at " + run("cut").slot());
    assertSucceeds(server.start(input("cut")));
    assertThat(service.calls("/cut/first")).hasSize(1);
  }

  @Test
  void aRunOutlivesARestartOfTheServer() throws Exception {
    Started started = startAndHold("restart");

    server.restart();
    service.release("/restart/second");

    assertSucceeds(started);
    assertThat(service.calls("/restart/first")).hasSize(1);
  }

  /** Starts two calls in a row, and returns while the second is open. */
  private static Started startAndHold(String name) throws Exception {
    server.file(
        name + ".yaml",
        """
        name: %1$s
        zone: UTC
        schedule: "0 1 * * *"
        retry: { attempts: %3$d, backoff: 100ms }
        jobs:
          first: { http: { url: "%2$s/%1$s/first" } }
          second: { needs: first, http: { url: "%2$s/%1$s/second" } }
        """
            .formatted(name, service.url(), name.equals("handover") ? 1 : 5));
    service.hold("/" + name + "/second");
    Started started = server.start(input(name));
    worker.awaitLine(run(name).child("first") + " is done");
    service.awaitCalls("/" + name + "/second", 1);
    return started;
  }

  private static Jvm startWorker() throws Exception {
    return server.startWorker(Map.of("baton.export-slots", "1", "baton.drain", "0s"));
  }

  private static RunId run(String pipeline) {
    return new RunId(pipeline, "2020-01-06T01:00");
  }

  private static String input(String pipeline) {
    return "{\"pipeline\": \"%s\", \"at\": \"%s\"}".formatted(pipeline, run(pipeline).slot());
  }

  private static List<Read> rowReads() {
    return shop.reads().stream().filter(read -> !read.table().equals(Read.SCHEMA)).toList();
  }

  private static void assertSucceeds(Started started) {
    Started.End end = started.awaitEnd();
    assertThat(end.state()).as(end.message()).isEqualTo(Ending.State.SUCCEEDED);
  }
}
