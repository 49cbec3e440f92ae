package dev.baton.sandbox.watch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.definitions.slot.Run;
import dev.baton.ledger.Signature;
import dev.baton.ledger.watch.Forecast;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Each job's name ends in its usual minutes, and each run opens at 01:00. */
class ForecastTest extends WatchCase {
  private Run run;

  @Test
  void theLongestBranchDecidesThroughNestedConductors() throws Exception {
    open(
        """
        load: { jobs: { a10: { JOB }, b30: { JOB }, c15: { needs: a10, JOB } } }
        side35: { JOB }
        report: { needs: load, jobs: { deep: { jobs: { d20: { JOB } } }, e5: { JOB } } }
        """);

    assertPath("p", "01:50", "b30", "d20");
    assertPath("c15", "01:25", "a10", "c15");
  }

  @Test
  void aNotBeforeCutsThePathShort() throws Exception {
    open("a10: { JOB }\nc: { needs: a10, notBefore: '03:00', jobs: { b20: { JOB } } }");

    assertPath("p", "03:20", "b20");
  }

  @Test
  void parallelismQueuesNodesInTheConductorsOrder() throws Exception {
    open("c: { parallelism: 2, jobs: { a10: { JOB }, b30: { JOB }, c15: { JOB }, d20: { JOB } } }");

    assertPath("p", "01:45", "a10", "c15", "d20");
  }

  @Test
  void aRunningJobKeepsItsPlaceAndOnlyWhatIsLeftOfItCounts() throws Exception {
    open("c: { parallelism: 1, jobs: { a10: { JOB }, b30: { JOB } } }");
    claim(run, "b30");

    at("01:20");
    assertPath("p", "01:40", "b30", "a10");
    at("02:00");
    assertPath("p", "02:40", "b30", "a10");
  }

  @Test
  void finishedJobsTakeNoTimeButKeepTheOrder() throws Exception {
    open("z5: { JOB }\na10: { JOB }\nb30: { needs: a10, JOB }\nc15: { needs: b30, JOB }");
    work(run, "z5", 0);
    ledger.steering().skip(run, "b30", new Signature("on-call", "not needed"));
    ledger.jobs().halt(run.id(), "a10", "It failed.");

    assertPath("p", "01:25", "a10", "c15");
    assertThat(forecast().end("z5")).isEmpty();
    assertThat(forecast().criticalPath("z5")).isEmpty();
  }

  private void open(String jobs) throws IOException {
    pipeline(DAILY, jobs);
    at("01:00");
    run = fire();
  }

  private Forecast forecast() {
    var tree = ledger.jobs().tree(run.id());
    Map<String, Duration> usual = new HashMap<>();
    for (var job : tree.jobs()) {
      usual.put(job.name(), Duration.ofMinutes(Long.parseLong(job.name().replaceAll("\\D", ""))));
    }
    return Forecast.of(tree, usual, ledger.history().underWay(run.id()), now);
  }

  private void assertPath(String node, String end, String... jobs) {
    assertThat(forecast().end(node).orElseThrow()).isEqualTo("2027-01-04T" + end + ":00Z");
    assertThat(forecast().criticalPath(node)).extracting(Forecast.Leg::job).containsExactly(jobs);
  }
}
