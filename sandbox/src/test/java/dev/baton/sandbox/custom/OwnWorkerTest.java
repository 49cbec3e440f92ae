package dev.baton.sandbox.custom;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.activities.custom.CustomJob;
import dev.baton.ledger.Ledger;
import dev.baton.ledger.Output;
import dev.baton.sandbox.Postgres;
import dev.baton.starter.Started;
import dev.baton.starter.Starter;
import dev.baton.workers.Worker;
import dev.baton.workflows.run.Ending;
import dev.baton.workflows.start.Request;
import io.temporal.client.WorkflowClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** What a team's own {@code main} does, with no sandbox but for the two servers. */
class OwnWorkerTest {
  @Configuration(proxyBeanMethods = false)
  static class Jobs {
    @Bean
    CustomJob greet(@Value("${greeting}") String greeting, Ledger batonsOwnBean) {
      return (spec, job) -> Output.of(job.savepoint("greet", () -> greeting + spec.with("who")));
    }
  }

  @Test
  void aWorkerRunsTheBeansOfTheConfigurationThatItIsGiven(@TempDir Path folder) throws IOException {
    Files.writeString(
        folder.resolve("p.yaml"),
        "name: p\njobs: { hello: { custom: { bean: greet, with: { who: '{{ pipeline }}' } } } }");
    try (var worker = start(folder)) {
      Started started = run(worker, "p");

      assertThat(started.awaitEnd().state()).isEqualTo(Ending.State.SUCCEEDED);
      var jobs = worker.getBean(Ledger.class).jobs().tree(started.run().orElseThrow());
      assertThat(jobs.node("hello").output()).isEqualTo(Output.of("Hello, p"));
    }
  }

  @Test
  void withoutBigQueryOrABucketHousekeepingSaysWhatItLacks(@TempDir Path folder)
      throws IOException {
    Path shipped = Path.of(System.getProperty("baton.root"), "pipelines/housekeeping.yaml");
    Files.copy(shipped, folder.resolve("housekeeping.yaml"));

    try (var worker = start(folder)) {
      assertThat(run(worker, "housekeeping").awaitEnd().message())
          .contains("run_tables: The worker has no setting baton.bigquery.project")
          .contains("staged_files: The worker has no setting baton.staging.bucket")
          .contains("ledger_rows: The worker has no setting baton.archive.bucket");
    }
  }

  private static ConfigurableApplicationContext start(Path folder) {
    String[] args = {
      "--greeting=Hello, ",
      "--baton.pipelines=" + folder,
      "--baton.ledger.url=" + Postgres.shared().newLedger().url(),
      "--baton.drain=0s",
      "--spring.temporal.test-server.enabled=true",
      "--management.server.port=0",
      "--logging.structured.format.console=",
      "--logging.level.root=error"
    };

    return Worker.run(args, Jobs.class);
  }

  private static Started run(ConfigurableApplicationContext worker, String pipeline) {
    return new Starter(worker.getBean(WorkflowClient.class)).start(Request.of(pipeline, "now"));
  }
}
