package dev.baton.workers;

import dev.baton.activities.bigquery.Warehouse;
import dev.baton.activities.decision.Decider;
import dev.baton.activities.decision.DecisionDesk;
import dev.baton.activities.partner.Partners;
import dev.baton.activities.partner.bucket.Mirror;
import dev.baton.activities.partner.bucket.PartnerBucket;
import dev.baton.activities.payout.file.FileJob;
import dev.baton.activities.payout.restore.FileReplay;
import dev.baton.activities.payout.restore.Importer;
import dev.baton.activities.payout.restore.Replay;
import dev.baton.activities.payout.send.FileAlerts;
import dev.baton.activities.payout.send.FileDecisions;
import dev.baton.activities.payout.send.Records;
import dev.baton.activities.payout.send.SendJob;
import dev.baton.ledger.Ledger;
import java.time.Clock;
import java.util.List;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The {@code file} and {@code send} kinds, and what people decide about files. */
@Configuration(proxyBeanMethods = false)
class FileWiring {
  @Bean
  FileJob fileJob(Records records, Partners partners, ObjectProvider<Warehouse> warehouse) {
    return new FileJob(
        records.ledger(),
        partners,
        records.bucket(),
        records.mirror(),
        warehouse.getIfAvailable(),
        records.clock());
  }

  @Bean
  Records fileRecords(Ledger ledger, PartnerBucket bucket, Mirror mirror, Clock clock) {
    return new Records(ledger, bucket, mirror, clock);
  }

  @Bean
  SendJob sendJob(Partners partners, Records records) {
    return new SendJob(partners, records);
  }

  @Bean
  FileAlerts fileAlerts(Ledger ledger) {
    return new FileAlerts(ledger);
  }

  @Bean
  FileDecisions fileDecisions(Partners partners, Records records) {
    return new FileDecisions(partners, records);
  }

  @Bean
  FileReplay fileReplay(Ledger ledger, PartnerBucket bucket) {
    return new FileReplay(ledger.books(), bucket);
  }

  @Bean
  Importer importer(Ledger ledger, Partners partners, Mirror mirror, List<Replay> replays) {
    return new Importer(ledger, partners, mirror, replays);
  }

  @Bean
  DecisionDesk decisionDesk(List<Decider> deciders) {
    return new DecisionDesk(deciders);
  }
}
