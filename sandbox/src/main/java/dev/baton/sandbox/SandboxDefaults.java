package dev.baton.sandbox;

import java.util.Map;
import org.springframework.boot.context.event.ApplicationEnvironmentPreparedEvent;
import org.springframework.context.ApplicationListener;
import org.springframework.core.Ordered;
import org.springframework.core.env.MapPropertySource;

/** How any worker of the sandbox differs from production: a free port on loopback, plain logs. */
final class SandboxDefaults
    implements ApplicationListener<ApplicationEnvironmentPreparedEvent>, Ordered {
  static final String PORT = "management.server.port";

  @Override
  public void onApplicationEvent(ApplicationEnvironmentPreparedEvent event) {
    var sources = event.getEnvironment().getPropertySources();
    sources.addFirst(
        new MapPropertySource(
            "loopback",
            Map.of("management.server.address", "127.0.0.1", "server.address", "127.0.0.1")));
    sources.addLast(
        new MapPropertySource(
            "sandboxDefaults", Map.of(PORT, "0", "logging.structured.format.console", "")));
  }

  /** Before the worker's own defaults are read, which then go beneath these. */
  @Override
  public int getOrder() {
    return HIGHEST_PRECEDENCE + 1;
  }
}
