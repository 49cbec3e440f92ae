package dev.baton.sandbox;

import com.google.cloud.NoCredentials;
import dev.baton.activities.http.IdTokens;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/**
 * The real Google clients, pointed at the stand-ins by the {@code sandbox.*} settings of {@link
 * StandIns#settings}. It takes the place of the worker's own clients.
 */
@Configuration(proxyBeanMethods = false)
class LoopbackClients {
  @Bean
  IdTokens.Identity googleIdentity() {
    return NoCredentials::getInstance;
  }
}
