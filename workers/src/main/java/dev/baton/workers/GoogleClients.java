package dev.baton.workers;

import com.google.auth.oauth2.GoogleCredentials;
import com.google.cloud.bigquery.BigQuery;
import com.google.cloud.bigquery.BigQueryOptions;
import dev.baton.activities.bigquery.WarehouseSettings;
import dev.baton.activities.http.IdTokens;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/**
 * Google's clients, with the process's default credentials. The sandbox leaves this class out, and
 * supplies clients that stay on loopback.
 */
@Configuration(proxyBeanMethods = false)
class GoogleClients {
  @Bean
  @ConditionalOnProperty(BigQueryWiring.PROJECT)
  BigQuery bigQuery(WarehouseSettings settings) {
    return BigQueryOptions.newBuilder().setProjectId(settings.project()).build().getService();
  }

  @Bean
  IdTokens.Identity googleIdentity() {
    return GoogleCredentials::getApplicationDefault;
  }
}
