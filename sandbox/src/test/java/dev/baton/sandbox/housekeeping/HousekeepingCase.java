package dev.baton.sandbox.housekeeping;

import static dev.baton.sandbox.ResultAssert.assertThat;

import dev.baton.activities.custom.CustomJob;
import dev.baton.activities.job.JobFailure;
import dev.baton.ledger.Output;
import dev.baton.sandbox.Result;
import dev.baton.sandbox.Sandbox;
import dev.baton.sandbox.SandboxExtension;
import dev.baton.sandbox.bigquery.BigQueryStandIn;
import dev.baton.workflows.RunId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.sql.DataSource;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The shipped housekeeping pipeline, beside a pipeline {@code p} for it to clear up after. */
@ExtendWith(SandboxExtension.class)
abstract class HousekeepingCase {
  static final String SATURDAY = "2027-01-02";
  static final String SUNDAY = "2027-01-03";
  static final String MONDAY = "2027-01-04";
  static final String SAVER = "saver: { custom: { bean: saver } }";

  final List<String> blocksRun = new CopyOnWriteArrayList<>();

  Sandbox sandbox;
  BigQueryStandIn bigQuery;
  volatile boolean saverHalts;

  @BeforeEach
  void open(Sandbox opened) throws IOException {
    Path shipped = Path.of(System.getProperty("baton.root"), "pipelines/housekeeping.yaml");
    CustomJob saver =
        (spec, job) -> {
          job.pipelineSavepoint("ever", () -> blocksRun.add("ever"));
          job.savepoint("day", () -> blocksRun.add(job.run().businessDate().toString()));
          if (saverHalts) {
            throw JobFailure.halt("Not today.");
          }
          return Output.of("saved");
        };
    sandbox = opened.file("housekeeping.yaml", Files.readString(shipped)).bean("saver", saver);
    bigQuery = sandbox.standIns().bigQuery();
  }

  void pipeline(String... jobs) {
    sandbox.file(
        "p.yaml",
        "name: p\nzone: UTC\nschedule: '0 1 * * *'\njobs:\n  " + String.join("\n  ", jobs));
  }

  Result keepHouseAfter(int days) {
    sandbox.pass(Duration.ofDays(days).plusSeconds(1));
    Result result = sandbox.run("housekeeping", "now");
    assertThat(result).succeeded();
    return result;
  }

  /** A time before which every run has ended, for tests that take housekeeping's steps singly. */
  Instant farAhead() {
    return sandbox.clock().instant().plus(Duration.ofDays(1000));
  }

  JdbcClient ledger() {
    return JdbcClient.create(sandbox.worker().getBean(DataSource.class));
  }

  /** Each as its day of the month, job and generation, such as {@code 04 totals g1}. */
  List<String> runTables() {
    return bigQuery.tables().keySet().stream()
        .filter(name -> name.matches("baton_runs\\.p__.*_[0-9a-f]{12}"))
        .map(name -> name.replaceAll(".*202701(..)T0100__(.+)__(g\\d)_.*", "$1 $2 $3"))
        .toList();
  }

  static RunId id(String day) {
    return new RunId("p", day + "T01:00");
  }
}
