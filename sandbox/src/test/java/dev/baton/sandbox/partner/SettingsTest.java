package dev.baton.sandbox.partner;

import static dev.baton.activities.job.JobFailure.Next.HALT;
import static dev.baton.sandbox.partner.Fixtures.assertFails;
import static dev.baton.sandbox.partner.Fixtures.partner;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.activities.partner.Partner;
import dev.baton.activities.partner.Partners;
import dev.baton.activities.partner.Payments;
import dev.baton.sandbox.Sandbox;
import dev.baton.sandbox.SandboxExtension;
import dev.baton.sandbox.bank.Bank;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@ExtendWith(SandboxExtension.class)
class SettingsTest {
  @TempDir static Path folder;
  private static Map<String, String> canada;

  @BeforeAll
  static void soundSettings() {
    try (Bank bank = new Bank(folder, "cpa005", Clock.systemUTC())) {
      canada = bank.settings();
    }
  }

  @Test
  void aWorkerReadsYamlAsItWasWritten(Sandbox sandbox) throws IOException {
    String yaml =
        """
        company: 0012345670
        baton.partners:
          us_bank:
            format: nacha
            zone: America/New_York
            calendar: ours
            pay-from: 2027-01-04
            firstFileNumber: &opening 0042
            firstTraceNumber: *opening
            minimum: 010
            limit: 90071992547409.93 # more digits than a double has
            silence: { acknowledgeWithin: 1d12h, paidAfterDays: 010 }
            originator:
              name: NO
              routingNumber: 021000021
              companyId: ${company}
            sftp:
              host: 127.0.0.1
              user: 007
              password: hunter2
              delivery: direct
              hostKey: [SHA256:%s, SHA256:%s]
        """
            .formatted("A".repeat(43), "B".repeat(43));
    Path file = Files.writeString(folder.resolve("worker.yaml"), yaml);
    sandbox
        .file("ours.calendar.yaml", "base: fed\nclosed: [2027-01-05]\n")
        .set("spring.config.additional-location", file.toUri().toString())
        // As BATON_PARTNERS_USBANK_SFTP_PASSWORD arrives.
        .set("baton.partners.usbank.sftp.password", "from-the-environment");
    sandbox.standIns().bank("eu_bank", "pain.001.001.09").withPgp();

    Partners partners = sandbox.worker().getBean(Partners.class);

    Partner partner = partners.get("us_bank");
    Payments payments = partner.payments();
    assertThat(payments.options())
        .isEqualTo(Map.of("name", "NO", "routingNumber", "021000021", "companyId", "0012345670"));
    assertThat(payments.firstFileNumber()).isEqualTo(42);
    assertThat(payments.firstTraceNumber()).isEqualTo(42);
    assertThat(payments.minimum()).isEqualTo(1000);
    assertThat(payments.limit()).contains(9_007_199_254_740_993L);
    assertThat(payments.payFrom()).isEqualTo(Instant.parse("2027-01-04T05:00:00Z"));
    assertThat(payments.silence().acknowledgeWithin()).contains(Duration.ofHours(36));
    assertThat(payments.silence().paidAfterDays()).contains(10);
    assertThat(payments.calendar().plusBusinessDays(LocalDate.of(2027, 1, 4), payments.leadDays()))
        .isEqualTo(LocalDate.of(2027, 1, 6));
    var sftp = partner.sftp().orElseThrow();
    assertThat(sftp.login().user()).isEqualTo("007");
    assertThat(sftp.login().password().orElseThrow().text()).isEqualTo("from-the-environment");
    assertThat(sftp.hostKeys().fingerprints()).hasSize(2);
    assertThat(partners.all().toString())
        .contains("eu_bank")
        .doesNotContain("from-the-environment", "021000021", "DE89", "PRIVATE KEY");
    assertFails(HALT, () -> partners.get("us_bnak")).contains("Did you mean \"us_bank\"?");
  }

  @Test
  void aWorkerDoesNotStartAndNamesEveryFault(Sandbox sandbox) {
    sandbox.standIns().bank("ca", "cpa005").set("payFrom", "").set("sftp.password", "hunter2${x}");
    sandbox.standIns().bank("us", "nacha").set("originator.companyId", "").set("limt", "5");
    sandbox.set("baton.staging.prefix", "payments");

    assertThatThrownBy(sandbox.set("logging.level.root", "off")::worker)
        .rootCause()
        .hasMessageContainingAll(
            "baton.partners.ca.payFrom is missing",
            "baton.partners.ca.sftp.password holds a ${...} that is not set",
            "companyId is missing",
            "baton.staging.prefix must be outside payments/",
            "baton.partners.us.limt is not a setting here. Did you mean \"limit\"?")
        .hasMessageNotContaining("hunter2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          format                    | ach                  | format must be one of aba, cnab240
          format                    | ''                   | The settings for payments need a format
          currency                  | EUR                  | Leave it out for CAD
          zone                      | Toronto              | zone must be
          calendar                  | fde                  | Did you mean "fed"?
          leadDays                  | -1                   | leadDays must be
          payFrom                   | 2027-01-04T09:00     | payFrom must be
          firstFileNumber           | ''                   | firstFileNumber is missing
          firstTraceNumber          | 0x10                 | firstTraceNumber must be
          minimum                   | 1.005                | at most 2 decimals
          limit                     | 10.000               | at most 2 decimals
          limit                     | 1,000                | no separators
          limit                     | 99999999999999999999 | limit must be
          spikeFactor               | 0.5                  | spikeFactor must be
          shadow                    | maybe                | true or false
          fileName                  | always.txt           | fileName must be
          silence.paidAfterDays     | ''                   | silence is missing
          silence.acknowledgeWithin | 40                   | such as 4h
          sftp.host                 | bank.example:2222    | bare name
          sftp.hostKey              | ''                   | hostKey is missing
          sftp.hostKey              | *                    | hostKey must be
          sftp.hostKey              | ssh-ed25519 AAAAC3Nz | hostKey must be
          sftp.delivery             | ''                   | delivery is missing
          sftp.key                  | ''                   | no way to log in
          sftp.key                  | hunter2              | is not a private key
          sftp.passwordFile         | hunter2              | cannot read
          sftp.keyFile              | hunter2              | both given
          pgp.key                   | hunter2              | must hold a secret key
          pgp.armor                 | true                 | partnerKey is missing
          """)
  void aWrongSettingIsNamed(String key, String value, String complaint) {
    assertThatThrownBy(() -> partner(canada, key, value))
        .hasMessageContainingAll("baton.partners.acme.", complaint)
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void aFormatWithSeveralCurrenciesPaysInTheChosenOne() {
    Payments payments = partner(canada, "currency", "USD").payments();

    assertThat(payments.currency())
        .isEqualTo(payments.writer().limits().currency())
        .hasToString("USD");
  }

  @Test
  void aPartnerWithNoFormatCannotPay() {
    assertFails(HALT, partner(Map.of("shadow", "true"))::payments)
        .contains("baton.partners.acme.format");
  }
}
