package dev.baton.workers;

import dev.baton.activities.http.HttpJob;
import dev.baton.activities.http.IdTokens;
import dev.baton.activities.job.Settings;
import java.time.Clock;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The {@code http} kind. */
@Configuration(proxyBeanMethods = false)
class HttpWiring {
  @Bean
  HttpJob httpJob(Settings settings, IdTokens.Identity identity, Clock clock) {
    return new HttpJob(settings, new IdTokens(identity), clock);
  }
}
