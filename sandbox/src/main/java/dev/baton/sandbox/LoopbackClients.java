package dev.baton.sandbox;

import com.google.cloud.NoCredentials;
import com.google.cloud.bigquery.BigQuery;
import dev.baton.activities.http.IdTokens;
import dev.baton.sandbox.bigquery.BigQueryStandIn;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/**
 * The real Google clients, pointed at the stand-ins by the {@code sandbox.*} settings of {@link
 * StandIns#settings}. It takes the place of the worker's own clients.
 */
@Configuration(proxyBeanMethods = false)
class LoopbackClients {
  @Bean
  @ConditionalOnProperty("sandbox.bigquery-port")
  BigQuery bigQuery(@Value("${sandbox.bigquery-port}") int port) {
    return BigQueryStandIn.client(port);
  }

  @Bean
  IdTokens.Identity googleIdentity() {
    return NoCredentials::getInstance;
  }
}
