package dev.baton.activities.payout.compile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.bankfiles.payee.BrazilianAccount;
import dev.baton.bankfiles.payee.SepaAccount;
import dev.baton.bankfiles.payee.TaxId;
import dev.baton.bankfiles.payee.UsAccount;
import org.junit.jupiter.api.Test;

class FingerprintTest {
  private static final String IBAN = "DE89370400440532013000";

  @Test
  void staysAsLedgersHaveStoredIt() {
    assertThat(us("0012", false)).isEqualTo("585e4bf1ffb76536");
  }

  @Test
  void ignoresWhatTheBankWouldNotNotice() {
    assertThat(sepa("COBADEFF")).isEqualTo(sepa("cobadeffxxx"));
    assertThat(brazil("0123", "0045")).isEqualTo(brazil("123", "45"));
  }

  @Test
  void changesWithAnythingThatMayMendAReturn() {
    assertThat(us("0012", false)).isNotIn(us("12", false), us("0012", true));
    assertThat(sepa("COBADEFF")).isNotEqualTo(sepa("COBADEFF370"));
    assertThat(brazil("123", "45")).isNotEqualTo(brazil("123", "450"));
  }

  private static String us(String number, boolean savings) {
    return Fingerprint.of(new UsAccount("021000021", number, savings));
  }

  private static String sepa(String bic) {
    return Fingerprint.of(new SepaAccount(IBAN, bic));
  }

  private static String brazil(String branch, String number) {
    return Fingerprint.of(
        new BrazilianAccount("001", branch, "", number, "6", false, new TaxId("111.444.777-35")));
  }
}
