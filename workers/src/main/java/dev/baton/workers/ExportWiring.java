package dev.baton.workers;

import com.google.cloud.spanner.Spanner;
import com.google.cloud.storage.Storage;
import dev.baton.activities.bigquery.Publisher;
import dev.baton.activities.bigquery.Warehouse;
import dev.baton.activities.export.ExportJob;
import dev.baton.activities.export.SpannerSettings;
import dev.baton.activities.export.StagingSettings;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Lazy;
import org.springframework.core.env.Environment;

/** The {@code export} kind, for a worker that has BigQuery to load into. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnProperty(BigQueryWiring.PROJECT)
class ExportWiring {
  @Bean
  SpannerSettings spannerSettings(Environment environment) {
    return Binder.get(environment).bindOrCreate("baton.spanner", SpannerSettings.class);
  }

  /** The clients are made on first use, so that a worker with no exports opens no connections. */
  @Bean
  ExportJob exportJob(
      @Lazy Spanner spanner,
      SpannerSettings databases,
      @Lazy Storage storage,
      Environment environment,
      Warehouse warehouse,
      Publisher publisher) {
    var bucket = Binder.get(environment).bindOrCreate("baton.staging", StagingSettings.class);
    return new ExportJob(spanner, databases, storage, bucket, warehouse, publisher);
  }
}
