package dev.baton.sandbox;

import com.google.cloud.NoCredentials;
import com.google.cloud.bigquery.BigQuery;
import com.google.cloud.spanner.Spanner;
import com.google.cloud.storage.Storage;
import dev.baton.activities.http.IdTokens;
import dev.baton.sandbox.bigquery.BigQueryStandIn;
import dev.baton.sandbox.spanner.SpannerStandIn;
import dev.baton.sandbox.storage.StorageStandIn;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Lazy;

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
  @Lazy
  Spanner spanner(@Value("${sandbox.spanner-port}") int port) {
    return SpannerStandIn.client(port);
  }

  @Bean
  @Lazy
  Storage storage(@Value("${sandbox.storage-port}") int port) {
    return StorageStandIn.client(port);
  }

  @Bean
  IdTokens.Identity googleIdentity() {
    return NoCredentials::getInstance;
  }
}
