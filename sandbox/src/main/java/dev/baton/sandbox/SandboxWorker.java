package dev.baton.sandbox;

import dev.baton.workers.Wiring;
import dev.baton.workers.Worker;
import io.temporal.client.WorkflowClient;
import java.time.Clock;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;

/** The production worker, with Google's clients kept on loopback. */
public final class SandboxWorker {
  private SandboxWorker() {}

  /** A worker in a process of its own, for tests that kill one. Its settings are the arguments. */
  public static void main(String[] args) {
    LoopbackOnly.enforce(List.of());
    application(Map.of(), Map.of(), Worker.class).registerShutdownHook(true).run(args);
  }

  /** A worker that connects to a Temporal server as production does, with further beans. */
  public static ConfigurableApplicationContext start(
      Map<String, Object> settings, Map<String, Object> beans) {
    return application(settings, beans, Worker.class).run();
  }

  /** A worker on the time-skipping server, with further beans. */
  static ConfigurableApplicationContext start(
      Map<String, Object> settings,
      WorkflowClient temporal,
      Clock clock,
      Map<String, Object> beans) {
    Map<String, Object> all =
        new LinkedHashMap<>(Map.of("temporal", temporal, "sandboxClock", clock));
    all.putAll(beans);
    boolean serves = settings.containsKey(SandboxDefaults.PORT);
    return application(settings, all, serves ? Worker.class : Wiring.class)
        .web(serves ? WebApplicationType.SERVLET : WebApplicationType.NONE)
        .run();
  }

  private static SpringApplicationBuilder application(
      Map<String, Object> settings, Map<String, Object> beans, Class<?> source) {
    return Worker.application(source, LoopbackClients.class)
        .registerShutdownHook(false)
        .logStartupInfo(false)
        .listeners(new SandboxDefaults())
        .environment(only(settings))
        .properties("spring.config.location=optional:classpath:/baton-sandbox.yaml")
        .initializers(context -> beans.forEach(context.getBeanFactory()::registerSingleton));
  }

  /** No variable, system property or application.yaml of the user's may lead it off loopback. */
  private static StandardEnvironment only(Map<String, Object> settings) {
    StandardEnvironment environment = new StandardEnvironment();
    var sources = environment.getPropertySources();
    sources.stream().toList().forEach(system -> sources.remove(system.getName()));
    sources.addFirst(new MapPropertySource("sandbox", settings));
    return environment;
  }
}
