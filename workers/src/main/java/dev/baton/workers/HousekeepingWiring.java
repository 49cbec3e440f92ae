package dev.baton.workers;

import com.google.cloud.storage.Storage;
import dev.baton.activities.bigquery.Warehouse;
import dev.baton.activities.custom.CustomJob;
import dev.baton.activities.export.StagingSettings;
import dev.baton.activities.housekeeping.ArchiveLedger;
import dev.baton.activities.housekeeping.ArchiveSettings;
import dev.baton.activities.housekeeping.PurgeStaging;
import dev.baton.activities.housekeeping.PurgeTables;
import dev.baton.ledger.Ledger;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Lazy;
import org.springframework.core.env.Environment;

/** The beans of the housekeeping pipeline. Every worker has them, so each can say what it lacks. */
@Configuration(proxyBeanMethods = false)
class HousekeepingWiring {
  @Bean("archive-ledger")
  CustomJob archiveLedger(Ledger ledger, @Lazy Storage storage, Environment environment) {
    var settings =
        ArchiveSettings.of(
            environment.getProperty("baton.archive.bucket"),
            environment.getProperty("baton.archive.prefix"),
            staging(environment));
    return new ArchiveLedger(ledger, storage, settings);
  }

  @Bean("purge-tables")
  CustomJob purgeTables(Ledger ledger, ObjectProvider<Warehouse> warehouse) {
    return new PurgeTables(ledger, warehouse.getIfAvailable());
  }

  @Bean("purge-staging")
  CustomJob purgeStaging(Ledger ledger, @Lazy Storage storage, Environment environment) {
    return new PurgeStaging(ledger, storage, staging(environment));
  }

  private static StagingSettings staging(Environment environment) {
    return Binder.get(environment).bindOrCreate("baton.staging", StagingSettings.class);
  }
}
