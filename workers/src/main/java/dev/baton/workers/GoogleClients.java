package dev.baton.workers;

import com.google.auth.oauth2.GoogleCredentials;
import dev.baton.activities.http.IdTokens;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/**
 * Google's clients, with the process's default credentials. The sandbox leaves this class out, and
 * supplies clients that stay on loopback.
 */
@Configuration(proxyBeanMethods = false)
class GoogleClients {
  @Bean
  IdTokens.Identity googleIdentity() {
    return GoogleCredentials::getApplicationDefault;
  }
}
