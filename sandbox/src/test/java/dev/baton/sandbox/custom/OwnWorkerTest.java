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
    String[] args = {
      "--greeting=Hello, ",
      "--baton.pipelines=" + folder,
      "--baton.ledger.url=" + Postgres.shared().newLedger().url(),
      "--baton.drain=0s",
      "--spring.temporal.test-server.enabled=true",
      "--server.address=127.0.0.1",
      "--server.port=0",
      "--logging.level.root=error"
    };

    try (var worker = Worker.run(args, Jobs.class)) {
      Started started =
          new Starter(worker.getBean(WorkflowClient.class)).start(Request.of("p", null));

      assertThat(started.awaitEnd().state()).isEqualTo(Ending.State.SUCCEEDED);
      var jobs = worker.getBean(Ledger.class).jobs().tree(started.run().orElseThrow());
      assertThat(jobs.node("hello").output()).isEqualTo(Output.of("Hello, p"));
    }
  }
}
