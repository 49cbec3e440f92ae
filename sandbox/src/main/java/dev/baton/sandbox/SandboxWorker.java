package dev.baton.sandbox;

import dev.baton.workers.Wiring;
import dev.baton.workers.Worker;
import io.temporal.client.WorkflowClient;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.context.event.ApplicationEnvironmentPreparedEvent;
import org.springframework.context.ApplicationListener;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.Ordered;
import org.springframework.core.env.MapPropertySource;

/** The production worker, with Google's clients kept on loopback. */
public final class SandboxWorker {
  private SandboxWorker() {}

  /** A worker in a process of its own, for tests that kill one. Its settings are the arguments. */
  public static void main(String[] args) {
    Worker.application(Worker.class, LoopbackClients.class).run(args);
  }

  /** A worker that connects to a Temporal server as production does. */
  static ConfigurableApplicationContext start(Map<String, Object> settings) {
    return application(settings, Worker.class).run();
  }

  /** A worker on the time-skipping server, with further beans. */
  static ConfigurableApplicationContext start(
      Map<String, Object> settings, WorkflowClient temporal, Clock clock, List<Object> beans) {
    return application(settings, Wiring.class)
        .initializers(
            context -> {
              context.getBeanFactory().registerSingleton("temporal", temporal);
              context.getBeanFactory().registerSingleton("sandboxClock", clock);
              for (int i = 0; i < beans.size(); i++) {
                context.getBeanFactory().registerSingleton("sandboxBean" + i, beans.get(i));
              }
            })
        .run();
  }

  private static SpringApplicationBuilder application(
      Map<String, Object> settings, Class<?> source) {
    return Worker.application(source, LoopbackClients.class)
        .registerShutdownHook(false)
        .logStartupInfo(false)
        // No application.yaml of the user's, and no variable of theirs, may lead it off loopback.
        .properties("spring.config.name=baton-sandbox")
        .listeners(new First(settings));
  }

  /** Puts the sandbox's settings above all others, before logging reads its own. */
  private record First(Map<String, Object> settings)
      implements ApplicationListener<ApplicationEnvironmentPreparedEvent>, Ordered {
    @Override
    public void onApplicationEvent(ApplicationEnvironmentPreparedEvent event) {
      event
          .getEnvironment()
          .getPropertySources()
          .addFirst(new MapPropertySource("sandbox", settings));
    }

    @Override
    public int getOrder() {
      return HIGHEST_PRECEDENCE;
    }
  }
}
