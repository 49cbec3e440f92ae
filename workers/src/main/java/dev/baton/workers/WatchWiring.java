package dev.baton.workers;

import dev.baton.activities.watch.WatchSettings;
import dev.baton.activities.watch.Watchdog;
import dev.baton.definitions.PipelineFolder;
import dev.baton.ledger.Ledger;
import dev.baton.workers.metrics.JobMetrics;
import dev.baton.workers.metrics.PipelineHealth;
import dev.baton.workers.metrics.PipelineMetrics;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import java.time.Clock;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;

/** The watchdog, and the metrics and health that follow from its passes. */
@Configuration(proxyBeanMethods = false)
class WatchWiring {
  private final MeterRegistry registry;
  private final WatchSettings settings;

  WatchWiring(ObjectProvider<MeterRegistry> registries, Environment environment) {
    // Without Spring Boot's auto-configuration, meters go nowhere.
    registry = registries.getIfAvailable(CompositeMeterRegistry::new);
    settings = Binder.get(environment).bindOrCreate("baton.watch", WatchSettings.class);
  }

  @Bean
  JobMetrics jobMetrics() {
    return new JobMetrics(registry);
  }

  /** Named so that its health is {@code watchdog}'s. */
  @Bean
  PipelineHealth watchdogHealthIndicator(Clock clock) {
    return new PipelineHealth(clock, settings.every());
  }

  @Bean
  Watchdog watchdog(PipelineFolder folder, Ledger ledger, JobMetrics jobs, PipelineHealth health) {
    PipelineMetrics gauges = new PipelineMetrics(registry);
    return new Watchdog(
        folder,
        ledger,
        settings,
        pass -> {
          health.update(pass);
          gauges.update(pass);
          jobs.prune(pass);
        });
  }
}
