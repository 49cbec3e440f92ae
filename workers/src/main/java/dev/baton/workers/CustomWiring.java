package dev.baton.workers;

import dev.baton.activities.custom.CustomJob;
import dev.baton.activities.custom.CustomJobs;
import dev.baton.activities.job.Settings;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The {@code custom} kind, over every {@link CustomJob} bean. */
@Configuration(proxyBeanMethods = false)
class CustomWiring {
  @Bean
  CustomJobs customJobs(ListableBeanFactory beans, Settings settings) {
    return new CustomJobs(beans.getBeansOfType(CustomJob.class), settings);
  }
}
