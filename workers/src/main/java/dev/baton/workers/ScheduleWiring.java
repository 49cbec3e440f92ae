package dev.baton.workers;

import dev.baton.definitions.PipelineFolder;
import dev.baton.starter.schedule.Schedules;
import dev.baton.starter.schedule.Sync;
import io.temporal.client.WorkflowClient;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The sync of Temporal's Schedules. */
@Configuration(proxyBeanMethods = false)
class ScheduleWiring {
  @Bean
  @ConditionalOnBooleanProperty(name = "baton.sync-schedules", matchIfMissing = true)
  ScheduleKeeper scheduleKeeper(PipelineFolder pipelines, WorkflowClient temporal) {
    return new ScheduleKeeper(pipelines, new Sync(new Schedules(temporal)));
  }
}
