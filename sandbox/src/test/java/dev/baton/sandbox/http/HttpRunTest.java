package dev.baton.sandbox.http;

import static dev.baton.sandbox.ResultAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.sandbox.Result;
import dev.baton.sandbox.Sandbox;
import dev.baton.sandbox.SandboxExtension;
import dev.baton.sandbox.http.ServiceStandIn.Answer;
import dev.baton.sandbox.http.ServiceStandIn.Call;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;

/** The {@code http} job from YAML to the service, under real conductors. */
@ExtendWith(SandboxExtension.class)
@Timeout(120)
class HttpRunTest {
  private static final String DAY = "2027-01-04";
  private static final String PIPELINE =
      """
      name: p
      zone: UTC
      schedule: "0 1 * * *"
      jobs:
        report:
          http:
            method: POST
            url: "${reports.url}/report?run={{ run_id }}"
            body: { day: "{{ business_date }}", rate: 0.10, dryRun: false, note: no }
            auth: { bearer: reports.token }
        notify:
          needs: [report]
          http: { method: GET, url: "${reports.url}/notify" }
      """;

  @AutoClose private final ServiceStandIn service = ServiceStandIn.start();

  @BeforeEach
  void define(Sandbox sandbox) {
    sandbox.set("reports.url", service.url()).set("reports.token", "hush").file("p.yaml", PIPELINE);
  }

  @Test
  void theKeyOutlivesRetriesAndStartsButNotARedo(Sandbox sandbox) {
    service.script("/report", Answer.of(503), Answer.of(400));

    assertThat(sandbox.run("p", DAY)).halted("report").says("answered 400");
    assertThat(sandbox.run("p", DAY)).succeeded();
    assertThat(sandbox.redo("p", DAY, "report")).succeeded();
    assertThat(sandbox.run("p", "2027-01-03")).succeeded();

    List<String> keys = keys("/report");
    assertThat(keys).hasSize(5);
    assertThat(keys.subList(0, 3)).containsOnly(keys.get(0));
    assertThat(keys.subList(2, 5)).doesNotHaveDuplicates();
    assertThat(keys("/notify"))
        .hasSize(3)
        .doesNotHaveDuplicates()
        .doesNotContainAnyElementsOf(keys);
  }

  @Test
  void retryAfterReplacesThePolicysWait(Sandbox sandbox) {
    service.script("/report", Answer.of(429).with("Retry-After", "1200"));
    service.script("/notify", Answer.of(503).with("Retry-After", "Mon, 04 Jan 2027 02:30:00 GMT"));

    Result run = sandbox.run("p", DAY);

    assertThat(run).succeeded();
    assertThat(run.tree().node("report").endedAt()).isBetween(at("01:50"), at("01:52"));
    assertThat(run.tree().node("notify").endedAt()).isBetween(at("02:30"), at("02:32"));
  }

  @Test
  void aMissingSettingHaltsUntilItIsSet(Sandbox sandbox) {
    sandbox.file("p.yaml", PIPELINE.replace("reports.token", "other.token"));
    assertThat(sandbox.run("p", DAY)).halted("report").says("no setting \"other.token\"");

    sandbox.set("other.token", "hush\n");

    assertThat(sandbox.run("p", DAY)).succeeded();
    Call call = service.calls().get(0);
    assertThat(call.header("Authorization")).isEqualTo("Bearer hush");
    assertThat(call.uri()).hasToString("/report?run=p%2F2027-01-04T01%3A00");
    assertThat(call.body())
        .isEqualTo("{\"day\":\"2027-01-04\",\"rate\":0.10,\"dryRun\":false,\"note\":\"no\"}");
  }

  @Test
  void aSettingThatCannotBeResolvedIsNamedButNotQuoted(Sandbox sandbox) {
    Result run = sandbox.set("reports.token", "hush${unset}").run("p", DAY);

    assertThat(run).halted("report").says("\"reports.token\" holds");
    assertThat(run.message()).doesNotContain("hush");
  }

  @Test
  void theSandboxHasNoGoogleIdentity(Sandbox sandbox) {
    sandbox.file("p.yaml", PIPELINE.replace("bearer: reports.token", "googleIdToken: true"));

    assertThat(sandbox.run("p", DAY)).halted("report").says("can issue ID tokens");
    assertThat(service.calls()).isEmpty();
  }

  private List<String> keys(String path) {
    return service.calls(path).stream().map(call -> call.header("Idempotency-Key")).toList();
  }

  private static Instant at(String time) {
    return Instant.parse(DAY + "T" + time + ":00Z");
  }
}
