package dev.baton.workers;

import com.google.auth.oauth2.GoogleCredentials;
import com.google.cloud.bigquery.BigQuery;
import com.google.cloud.bigquery.BigQueryOptions;
import com.google.cloud.spanner.Spanner;
import com.google.cloud.spanner.SpannerOptions;
import com.google.cloud.storage.Storage;
import com.google.cloud.storage.StorageOptions;
import dev.baton.activities.bigquery.WarehouseSettings;
import dev.baton.activities.export.SpannerSettings;
import dev.baton.activities.http.IdTokens;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Lazy;
import org.springframework.core.env.Environment;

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
  @Lazy
  @ConditionalOnProperty(BigQueryWiring.PROJECT)
  Spanner spanner(WarehouseSettings warehouse, SpannerSettings settings) {
    // Each database's path names its own project. Built-in metrics would need a further right.
    return SpannerOptions.newBuilder()
        .setProjectId(warehouse.project())
        .setDatabaseRole(settings.role())
        .setBuiltInMetricsEnabled(false)
        .build()
        .getService();
  }

  @Bean
  @Lazy
  Storage storage(Environment environment) {
    // A bucket's objects are reached without a project, so a worker needs no BigQuery for them.
    String project = environment.getProperty(BigQueryWiring.PROJECT);
    return StorageOptions.http().setProjectId(project).build().getService();
  }

  @Bean
  IdTokens.Identity googleIdentity() {
    return GoogleCredentials::getApplicationDefault;
  }
}
