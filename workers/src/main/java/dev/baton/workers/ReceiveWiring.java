package dev.baton.workers;

import dev.baton.activities.bigquery.Warehouse;
import dev.baton.activities.partner.Partners;
import dev.baton.activities.partner.bucket.Mirror;
import dev.baton.activities.partner.bucket.PartnerBucket;
import dev.baton.activities.payout.receive.Intake;
import dev.baton.activities.payout.receive.Mailroom;
import dev.baton.activities.payout.receive.PayoutDecisions;
import dev.baton.activities.payout.receive.ReceiveJob;
import dev.baton.activities.payout.receive.ReplyAlerts;
import dev.baton.definitions.PipelineFolder;
import dev.baton.ledger.Ledger;
import java.time.Clock;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The {@code receive} kind, its reminders, and what people decide about payouts. */
@Configuration(proxyBeanMethods = false)
class ReceiveWiring {
  @Bean
  Mailroom mailroom(Ledger ledger, PartnerBucket bucket, Mirror mirror, Clock clock) {
    return new Mailroom(ledger, bucket, mirror, clock);
  }

  @Bean
  ReceiveJob receiveJob(
      Mailroom mailroom,
      Partners partners,
      PipelineFolder pipelines,
      ObjectProvider<Warehouse> warehouse) {
    return new ReceiveJob(mailroom, partners, pipelines, warehouse.getIfAvailable());
  }

  @Bean
  Intake replyReplay(Mailroom mailroom) {
    return new Intake(mailroom);
  }

  @Bean
  ReplyAlerts replyAlerts(Mailroom mailroom, Partners partners) {
    return new ReplyAlerts(mailroom, partners);
  }

  @Bean
  PayoutDecisions payoutDecisions(Mailroom mailroom, Partners partners) {
    return new PayoutDecisions(mailroom, partners);
  }
}
