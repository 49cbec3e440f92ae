package dev.baton.bankfiles;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.bankfiles.payee.BadDetails;
import dev.baton.bankfiles.payee.Payee;
import dev.baton.bankfiles.payment.Money;
import dev.baton.bankfiles.payment.Payout;
import java.util.Map;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PayeeTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          pain.001.001.09 | iban=iban de89 3704 0044-0532 0130 00;bic=coba de ff | iban=DE89370400440532013000;bic=COBADEFF
          nacha   | routing_number=0210-0002-1;account_number= 00 12\u201334\u00a05a;account_type=Savings | routing_number=021000021;account_number=0012345A;account_type=savings
          cpa005  | institution_number=003;transit_number=00012;account_number=123-456-7 | institution_number=003;transit_number=00012;account_number=1234567
          aba     | bsb=062 000;account_number=012-345-678 | bsb=062000;account_number=012345678
          cnab240 | bank_code=001;branch=1234-5;account_number=12.345 - x;tax_id=12.abc.345/01de-35 | branch=1234-5;account_number=12345-X;tax_id=12ABC34501DE35
          cnab240 | bank_code=001;branch=42;account_number=1-0;tax_id=529.982.247-25 | branch=42;account_number=1-0;tax_id=52998224725
          """)
  void harmlessSpellingIsAcceptedAndSurvivesStorage(String format, String typed, String stored) {
    Payee payee = Fixtures.writer(format).payee(Fixtures.pairs("name=Shop;" + typed));

    assertThat(payee.columns()).containsAllEntriesOf(Fixtures.pairs(stored));
    assertThat(Fixtures.writer(format).payee(payee.columns())).isEqualTo(payee);
    assertThat(new Payout("P7", 7, payee, Money.of("EUR", 7)).toString())
        .doesNotContain(payee.account().number())
        .doesNotContain("Shop");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          pain.001.001.03 | iban=DE89370400440532013001 | IBAN fails its check digits
          pain.001.001.03 | iban=DE8937040044053201300 | wrong length
          pain.001.001.03 | iban=D | no known country
          pain.001.001.03 | iban=SA0380000000608010167519 | outside SEPA
          pain.001.001.03 | iban= | IBAN is missing
          pain.001.001.03 | bic=COBADE | BIC
          pain.001.001.03 | street=Main 1;country=DE | needs a town
          pain.001.001.03 | name=★ ♥ --- | no letter or digit
          nacha   | name=  | name is missing
          nacha   | routing_number=021000022 | check digit
          nacha   | routing_number=000000000 | check digit
          nacha   | routing_number=21000021 | 9 digits
          nacha   | account_number=123456789012345678 | longer than 17
          nacha   | account_number=1.23457E+11 | only digits and letters
          nacha   | account_number=NULL | no digit but zero
          nacha   | account_type=loan | checking or savings
          cpa005  | transit_number=1234 | 5 digits
          cpa005  | account_number=1234567890123 | longer than 12
          aba     | account_number=0123456789 | longer than 9
          aba     | bsb=62000 | 6 digits
          cnab240 | tax_id=529.982.247-24 | CPF fails
          cnab240 | tax_id=529.982.247-33 | CPF fails
          cnab240 | tax_id=111.111.111-11 | CPF fails
          cnab240 | tax_id=12.ABD.345/01DE-35 | CNPJ fails
          cnab240 | account_number=123456 | after a dash
          cnab240 | branch=12345 | needs a dash
          cnab240 | account_number=1234567890123-4 | at most 12 digits
          """)
  void badDetailsGiveAReasonThatQuotesNoNumber(String format, String change, String reason) {
    Map<String, String> row = Fixtures.row(format);
    row.putAll(Fixtures.pairs(change));

    assertThatThrownBy(() -> Fixtures.writer(format).payee(row))
        .isInstanceOf(BadDetails.class)
        .extracting(Throwable::getMessage, InstanceOfAssertFactories.STRING)
        .contains(reason)
        .doesNotContainPattern("\\d{3}");
  }

  @Test
  void aNullColumnIsAnEmptyOne() {
    Map<String, String> row = Fixtures.row("aba");
    row.put("bsb", null);

    assertThatThrownBy(() -> Fixtures.writer("aba").payee(row)).hasMessage("the BSB is missing");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          pain.001.001.09 | Weiß & Søn <GmbH>   | Weiss + Son GmbH
          pain.001.001.09 | Łukasz_O’Brien      | Lukasz O'Brien
          pain.001.001.09 | Ελένη               | Elene
          nacha           | Ａｃｍｅ*Jose\u0301 | Acme Jose
          aba             | 北京 Trading        | bei jing Trading
          cnab240         | João  da Conceição  | JOAO DA CONCEICAO
          """)
  void namesAreRespelledInTheFormatsCharacters(String format, String typed, String written) {
    Map<String, String> row = Fixtures.row(format);
    row.put("name", "\r\n" + typed + "\t");

    assertThat(Fixtures.writer(format).payee(row).name()).isEqualTo(written);
  }
}
