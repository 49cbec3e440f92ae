package dev.baton.workers;

import com.google.cloud.storage.Storage;
import dev.baton.activities.partner.Partners;
import dev.baton.activities.partner.bucket.Mirror;
import dev.baton.activities.partner.bucket.PartnerBucket;
import dev.baton.definitions.PipelineFolder;
import dev.baton.ledger.Ledger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Lazy;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.Environment;

/** The partners, and what the bucket keeps for them. A worker may have none. */
@Configuration(proxyBeanMethods = false)
class PartnerWiring {
  @Bean
  Partners partners(ConfigurableEnvironment environment, PipelineFolder pipelines) {
    List<String> faults = new ArrayList<>();
    var settings = new WrittenSettings(environment, faults).groupsUnder(Partners.PREFIX);
    String bucket = bucket(environment);
    if (!settings.isEmpty() && (bucket == null || !bucket.matches("[a-z0-9][a-z0-9._-]+"))) {
      faults.add("baton.payments.bucket must be the bare name of the bucket for partners' files.");
    }
    for (String setting : List.of("baton.staging.prefix", "baton.archive.prefix")) {
      if (!settings.isEmpty() && environment.getProperty(setting, "").matches("/*payments(/.*)?")) {
        faults.add(setting + " must be outside payments/, since what is under it gets deleted.");
      }
    }
    return new Partners(settings, pipelines::calendar, faults);
  }

  @Bean
  PartnerBucket partnerBucket(@Lazy Storage storage, Environment environment) {
    return new PartnerBucket(storage, bucket(environment));
  }

  @Bean
  Mirror mirror(Ledger ledger, PartnerBucket bucket) {
    return new Mirror(ledger.books().journal(), bucket);
  }

  private static @Nullable String bucket(Environment environment) {
    String own = environment.getProperty("baton.payments.bucket");
    return own != null ? own : environment.getProperty("baton.staging.bucket");
  }
}
