package dev.baton.sandbox.schedule;

import dev.baton.sandbox.Shell;
import dev.baton.sandbox.http.ServiceStandIn;
import dev.baton.sandbox.stack.DevServer;
import dev.baton.starter.cli.Connections;
import dev.baton.starter.schedule.Schedules;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** On Temporal's real dev server, which the tests of a class share. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(120)
abstract class ServerCase {
  final ServiceStandIn service = ServiceStandIn.start();
  DevServer server;
  Schedules schedules;
  Path pipelines;

  @BeforeAll
  final void startServer(@TempDir Path folder) throws InterruptedException {
    server = new DevServer(folder);
    schedules = new Schedules(server.client());
    pipelines = folder.resolve("pipelines");
  }

  @AfterAll
  final void stopServer() {
    try (service) {
      if (server != null) {
        server.close();
      }
    }
  }

  final void pipeline(String name, String zone, String cron, String more) throws IOException {
    server.file(name + ".yaml", ClockCase.yaml(name, zone, cron, more, service));
  }

  final Shell.Reply type(String... arguments) {
    return Shell.type(new Connections(Map.of(), server.client(), Clock.systemUTC()), arguments);
  }

  static void eventually(Callable<Boolean> condition) throws Exception {
    while (!condition.call()) {
      Thread.sleep(50);
    }
  }
}
