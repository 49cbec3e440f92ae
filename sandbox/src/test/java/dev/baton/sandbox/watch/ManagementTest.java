package dev.baton.sandbox.watch;

import static dev.baton.sandbox.ResultAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.activities.custom.CustomJob;
import dev.baton.activities.watch.Watchdog;
import dev.baton.ledger.Output;
import dev.baton.ledger.alert.Event;
import dev.baton.sandbox.Sandbox;
import dev.baton.sandbox.SandboxExtension;
import dev.baton.sandbox.http.ServiceStandIn;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.boot.web.server.context.WebServerApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;

/** The watchdog, health and metrics in a whole worker. The clock starts at 01:30. */
@ExtendWith(SandboxExtension.class)
@Timeout(180)
class ManagementTest {
  @AutoClose private final ServiceStandIn service = ServiceStandIn.start();
  private Sandbox sandbox;

  @BeforeEach
  void open(Sandbox sandbox) {
    this.sandbox = sandbox;
  }

  @Test
  void healthSaysWhatIsOutOfBoundsAndIsNoPartOfTheProbes() throws Exception {
    pipeline("schedule: '0 2 * * *'\n", "a: { CALL }");
    sandbox.serveManagement();
    assertThat(get("/health/pipelines").body()).contains("has not made its first pass");
    sandbox.tick();
    assertThat(get("/health/pipelines").status()).isEqualTo(200);

    sandbox.pass(Duration.ofHours(1));
    assertThat(get("/health/pipelines").body()).contains("has ended no pass since");
    sandbox.tick();
    Page late = get("/health/pipelines");
    assertThat(late.status()).isEqualTo(503);
    assertThat(late.body()).contains("never_started", "baton run p --at 2027-01-04T02:00");
    for (String probe : List.of("/health", "/health/liveness", "/health/readiness")) {
      assertThat(get(probe).status()).as(probe).isEqualTo(200);
    }
    for (String hidden : List.of("/", "/env", "/actuator", "/beans", "/heapdump", "/loggers")) {
      assertThat(get(hidden).status()).as(hidden).isEqualTo(404);
    }
    assertThat(((WebServerApplicationContext) sandbox.worker()).getWebServer().getPort())
        .as("the main port")
        .isNotPositive();

    assertThat(sandbox.run("p", null)).succeeded();
    sandbox.tick();
    assertThat(get("/health/pipelines").status()).isEqualTo(200);
  }

  @Test
  void seriesCarryEachJobsOwnTagsAndGoAwayWithTheJob() throws Exception {
    String kept = "a: { cutoff: '03:00', tags: { team: growth }, CALL }\n";
    pipeline("", kept + "b: { cutoff: '03:00', tags: { cost-centre: 'x \"7\"' }, CALL }");
    service.fail("/", 503, 1);
    assertThat(sandbox.serveManagement().run("p", null)).succeeded();
    sandbox.tick();

    assertThat(get("/metrics").body())
        .contains(
            "baton_job_attempts_seconds_count{job_name=\"a\",outcome=\"done\",pipeline=\"p\",tag_team=\"growth\"} 1",
            "baton_job_attempts_seconds_count{job_name=\"b\",outcome=\"done\",pipeline=\"p\",tag_cost_centre=\"x \\\"7\\\"\"} 1",
            "outcome=\"failed\"",
            "baton_run_state{pipeline=\"p\",state=\"succeeded\"} 1",
            "baton_run_state{pipeline=\"p\",state=\"running\"} 0",
            "baton_pipeline_out_of_bounds{pipeline=\"p\"} 0",
            "baton_run_last_success_timestamp_seconds{pipeline=\"p\"} 1.799",
            "baton_watchdog_last_pass_timestamp_seconds 1.799")
        .containsPattern("baton_cutoff_margin_seconds\\{job_name=\"a\".*} 5[0-4]\\d\\d")
        .containsPattern("baton_cutoff_margin_seconds\\{job_name=\"b\".*} 5[0-4]\\d\\d")
        .doesNotContain("2027-01-04");

    assertThat(get("/metrics").body()).containsPattern("baton_outbox_backlog.channel=.log.. [1-9]");

    pipeline("", kept);
    sandbox.tick();
    assertThat(get("/metrics").body()).contains("baton_outbox_backlog{channel=\"log\"} 0");
    assertThat(get("/metrics").body()).contains("job_name=\"a\"").doesNotContain("job_name=\"b\"");
  }

  @Test
  void rowsAndBilledBytesAddUpOverRuns() throws Exception {
    CustomJob counted = (spec, job) -> new Output("counted", Map.of(), 7L, 1000L);
    pipeline("schedule: '0 1 * * *'\n", "a: { custom: { bean: counted } }");
    sandbox.bean("counted", counted).serveManagement();
    assertThat(sandbox.run("p", "2027-01-03")).succeeded();
    assertThat(sandbox.run("p", "2027-01-04")).succeeded();

    assertThat(get("/metrics").body())
        .contains(
            "baton_job_rows_total{job_name=\"a\",pipeline=\"p\"} 14",
            "baton_job_billed_bytes_total{job_name=\"a\",pipeline=\"p\"} 2000");
  }

  @Test
  void aJobRunningAtTwiceItsUsualTimeIsAtRiskBeforeTheCutoff() throws Exception {
    pipeline("schedule: '0 1 * * *'\ncutoff: '03:00'\n", "a: { timeout: 2h, CALL }");
    assertThat(sandbox.run("p", "2027-01-03")).succeeded();
    new JdbcTemplate(sandbox.ledgerSettings().dataSource())
        .update("UPDATE attempts SET started_at = ended_at - interval '40 minutes'");
    service.hold("/");
    var today = sandbox.start("p", "2027-01-04");
    service.awaitCalls("/", 2);

    Watchdog watchdog = sandbox.worker().getBean(Watchdog.class);
    watchdog.tick(sandbox.clock().instant().plus(Duration.ofMinutes(40)));
    assertThat(sandbox.ledger().outbox().open()).isEmpty();
    watchdog.tick(sandbox.clock().instant().plus(Duration.ofMinutes(80)));
    assertThat(sandbox.ledger().outbox().open())
        .extracting("alert.event")
        .containsExactly(Event.AT_RISK);

    service.release("/");
    assertThat(sandbox.await(today)).succeeded();
    sandbox.tick();
    assertThat(sandbox.ledger().outbox().open()).isEmpty();
    assertThat(sandbox.worker()).isNotInstanceOf(WebServerApplicationContext.class);
  }

  private void pipeline(String head, String jobs) {
    String call = "http: { url: '" + service.url() + "/' }";
    sandbox.file("p.yaml", WatchCase.yaml("p", head, jobs.replace("CALL", call)));
  }

  private Page get(String path) throws Exception {
    return Page.get(sandbox.managementUrl() + path);
  }
}
