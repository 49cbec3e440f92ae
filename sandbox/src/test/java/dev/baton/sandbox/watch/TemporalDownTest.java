package dev.baton.sandbox.watch;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.baton.definitions.slot.Timetable;
import dev.baton.ledger.Ledger;
import dev.baton.ledger.alert.Event;
import dev.baton.ledger.alert.Outbox;
import dev.baton.ledger.alert.Tier;
import dev.baton.sandbox.Jvm;
import dev.baton.sandbox.Loopback;
import dev.baton.sandbox.http.ServiceStandIn;
import dev.baton.sandbox.stack.DevServer;
import dev.baton.workflows.run.Ending;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.env.YamlPropertySourceLoader;
import org.springframework.core.io.ClassPathResource;

/** G8 with real worker processes, which start while the real server is stopped. */
@Timeout(300)
class TemporalDownTest {
  private static final ZoneId UTC = ZoneId.of("UTC");
  private static final String LOG_FORMAT = "logging.structured.format.console";

  @Test
  void withTemporalStoppedAMissingRunPagesExactlyOnceFromTwoWorkers(@TempDir Path folder)
      throws Exception {
    try (DevServer server = new DevServer(folder);
        ServiceStandIn outside = ServiceStandIn.start()) {
      server.stop();
      pipelineThatWasDueAnHourAgo(server, outside);
      int port = Loopback.freePort();
      Jvm first = worker(server, outside, "first", Map.of("management.server.port", "" + port));
      Jvm second = worker(server, outside, "second", Map.of());

      first.awaitLine("Temporal does not answer yet");
      second.awaitLine("Temporal does not answer yet");
      Jvm.await(
          "five passes of each",
          () ->
              outside.calls("/alive/first").size() >= 5
                  && outside.calls("/alive/second").size() >= 5);

      Outbox outbox = server.ledger().outbox();
      assertThat(outbox.all()).extracting("alert.event").containsExactly(Event.NEVER_STARTED);
      Jvm.await("the page", () -> !outside.calls("/pager").isEmpty());
      String url = "http://127.0.0.1:" + port;
      Jvm.await("readiness", () -> Page.answers(url + "/health/readiness"));
      assertThat(Page.get(url + "/health/pipelines").status()).isEqualTo(503);

      assertThat(outside.calls("/pager"))
          .singleElement()
          .asString()
          .contains("should have started");

      server.restart();
      var end = server.start("{\"pipeline\": \"p\"}").awaitEnd();
      assertThat(end.state()).as(end.message()).isEqualTo(Ending.State.SUCCEEDED);
      Jvm.await("the page's end", () -> outbox.open().isEmpty());
      assertThat(outbox.all()).filteredOn("alert.tier", Tier.PAGE).hasSize(1);

      first.awaitLine("Taking work from Temporal");
      assertThat(Page.get(url + "/metrics").body()).contains("temporal_request");
      String line =
          (first.output().contains("/a is done") ? first : second).awaitLine("/a is done");
      JsonNode logged = new ObjectMapper().readTree(line);
      assertThat(logged.get("run").asText()).startsWith("p/");
      assertThat(logged.get("job").asText()).isEqualTo("a");
    }
  }

  private static void pipelineThatWasDueAnHourAgo(DevServer server, ServiceStandIn outside)
      throws Exception {
    LocalTime due = LocalTime.now(UTC).minusHours(1);
    String cron = "%d %d * * *".formatted(due.getMinute(), due.getHour());
    String job = "a: { http: { url: '" + outside.url() + "/a' } }";
    server.file("p.yaml", WatchCase.yaml("p", "schedule: '" + cron + "'\n", job));
    Clock earlier = Clock.offset(Clock.systemUTC(), Duration.ofHours(-2));
    new Ledger(server.ledgerSettings().dataSource(), earlier)
        .timetables()
        .put("p", Timetable.of(UTC, cron));
  }

  /** It logs as production does. */
  private static Jvm worker(
      DevServer server, ServiceStandIn outside, String name, Map<String, String> more)
      throws Exception {
    var defaults =
        new YamlPropertySourceLoader()
            .load("defaults", new ClassPathResource("baton-defaults.yaml"));
    Map<String, String> settings = new HashMap<>(more);
    settings.put(LOG_FORMAT, String.valueOf(defaults.get(0).getProperty(LOG_FORMAT)));
    settings.put("baton.alerts.channels.pager.webhook", outside.url() + "/pager");
    settings.put("baton.watch.every", "300ms");
    settings.put("baton.watch.dead-man-url", outside.url() + "/alive/" + name);
    return server.startWorker(settings);
  }
}
