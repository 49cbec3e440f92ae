package dev.baton.sandbox.stack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.definitions.PipelineFolder;
import dev.baton.sandbox.StandIns;
import dev.baton.workflows.Refusal;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(120)
class BanksTest {
  private static final Map<String, String> ACME = Map.of("acme", "aba");

  @TempDir Path folder;
  @TempDir Path work;

  @BeforeEach
  void writePipeline() throws IOException {
    Files.writeString(
        folder.resolve("mine.yaml"),
        """
        name: mine
        jobs:
          deliver: { send: { partner: acme } }
          build: { file: { partner: acme } }
          shipped: { receive: { partner: us_bank } }
          fees: { receive: { partner: cards, format: csv, expect: fees-*.csv } }
        """);
  }

  @Test
  void eachNamedPartnerGetsAServerOnLoopback() {
    assertThat(open(Map.of("baton.partners.acme.minimum", "5.00", "crm.url", "unrelated")))
        .containsEntry("baton.partners.acme.format", "aba")
        .containsEntry("baton.partners.acme.minimum", "5.00")
        .containsEntry("baton.partners.us_bank.format", "nacha")
        .containsEntry("baton.partners.cards.sftp.host", "127.0.0.1")
        .doesNotContainKeys("baton.partners.cards.format", "baton.partners.eu_bank.format");
  }

  @ParameterizedTest
  @CsvSource({
    "other, nacha, --bank acme=FORMAT",
    "acme, ach, the formats are",
    "../acme, nacha, the name must have"
  })
  void aMissingOrWrongBankIsRefusedWithWhatToType(String partner, String format, String says) {
    assertThatThrownBy(() -> banks(Map.of(partner, format), Map.of()))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(says);
  }

  @ParameterizedTest
  @CsvSource({
    "baton.partners.acme.sftp.host, only to its own banks",
    "baton.partners.acme.SFTP.port, only to its own banks",
    "BATON_PARTNERS_ACME_SFTP_HOST, only to its own banks",
    "baton.partners.acne.minimum, names the partner acne"
  })
  void aSettingForAnotherServerOrPartnerIsRefused(String name, String says) {
    assertThatThrownBy(() -> banks(ACME, Map.of(name, "127.0.0.1")))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(says);
  }

  @Test
  void aWrongValueIsRefusedBeforeTheWorkerStarts() {
    assertThatThrownBy(() -> open(Map.of("baton.partners.acme.minimum", "five")))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("baton.partners.acme.minimum");
  }

  private Map<String, String> open(Map<String, String> set) {
    try (StandIns standIns = new StandIns(work, Clock.systemUTC())) {
      var out = new PrintWriter(Writer.nullWriter());
      banks(ACME, set).open(standIns, new PipelineFolder(folder), out);
      return standIns.settings();
    }
  }

  private Banks banks(Map<String, String> formats, Map<String, String> set) {
    return new Banks(new PipelineFolder(folder).load().pipelines(), formats, set);
  }
}
