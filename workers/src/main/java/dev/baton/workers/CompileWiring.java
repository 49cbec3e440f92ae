package dev.baton.workers;

import dev.baton.activities.bigquery.Warehouse;
import dev.baton.activities.partner.Partners;
import dev.baton.activities.partner.bucket.Mirror;
import dev.baton.activities.payout.compile.CompileJob;
import dev.baton.activities.payout.compile.HeldMoney;
import dev.baton.ledger.Ledger;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The {@code compile} kind, for a worker that has BigQuery to read from, and its reminders. */
@Configuration(proxyBeanMethods = false)
class CompileWiring {
  @Bean
  @ConditionalOnProperty(BigQueryWiring.PROJECT)
  CompileJob compileJob(Ledger ledger, Warehouse warehouse, Partners partners, Mirror mirror) {
    return new CompileJob(ledger, warehouse, partners, mirror);
  }

  @Bean
  HeldMoney heldMoney(Ledger ledger) {
    return new HeldMoney(ledger);
  }
}
