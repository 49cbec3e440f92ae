package dev.baton.workers;

import com.google.cloud.bigquery.BigQuery;
import dev.baton.activities.bigquery.Publisher;
import dev.baton.activities.bigquery.Warehouse;
import dev.baton.activities.bigquery.WarehouseSettings;
import dev.baton.activities.sql.SqlJob;
import dev.baton.ledger.Ledger;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;

/** BigQuery and the {@code sql} kind, for a worker that has been given a project. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnProperty(BigQueryWiring.PROJECT)
class BigQueryWiring {
  static final String PROJECT = "baton.bigquery.project";

  @Bean
  WarehouseSettings warehouseSettings(Environment environment) {
    return Binder.get(environment).bindOrCreate("baton.bigquery", WarehouseSettings.class);
  }

  @Bean
  Warehouse warehouse(BigQuery client, WarehouseSettings settings) {
    return new Warehouse(client, settings);
  }

  @Bean
  Publisher publisher(Warehouse warehouse, Ledger ledger) {
    return new Publisher(warehouse, ledger.publishes());
  }

  @Bean
  SqlJob sqlJob(Warehouse warehouse, Publisher publisher) {
    return new SqlJob(warehouse, publisher);
  }
}
