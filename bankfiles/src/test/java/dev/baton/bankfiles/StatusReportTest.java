package dev.baton.bankfiles;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.bankfiles.reply.Meaning;
import dev.baton.bankfiles.reply.Reply;
import dev.baton.bankfiles.reply.UnreadableFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatusReportTest {
  /** Each level is a status, then perhaps a code and words. Payouts are separated by semicolons. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ACTC                |           |                     | FILE RECEIVED
          ACCP                | ACSC      |                     | BATCH PAID, FILE ACCEPTED
          XYZW                |           |                     | FILE OTHER
          RJCT AM04           |           |                     | FILE REFUSED
          RJCT                |           |                     | FILE UNEXPLAINED
          RJCT ZZ99           |           |                     | FILE UNEXPLAINED
          RJCT DU01           |           |                     | FILE DUPLICATE
          RJCT NARR Duplicate |           |                     | FILE DUPLICATE
          RJCT FF01           | RJCT DU02 |                     | BATCH DUPLICATE, FILE DUPLICATE
          RJCT DU01           | RJCT      | RJCT FF01           | PAYOUT DUPLICATE, BATCH DUPLICATE, FILE DUPLICATE
          RJCT                |           | RJCT AM05           | PAYOUT DUPLICATE, FILE DUPLICATE
          RJCT AM04           | RJCT      |                     | BATCH REFUSED, FILE REFUSED
          RJCT                |           | RJCT AC01           | PAYOUT REFUSED, FILE OTHER
          RJCT                |           | RJCT AC01;RJCT MS03 | PAYOUT REFUSED, PAYOUT UNEXPLAINED
          RJCT AM04           | ACCP      |                     | BATCH ACCEPTED, FILE OTHER
          PART                |           | RJCT AC04           | PAYOUT REFUSED, FILE ACCEPTED
          PART                |           |                     | FILE OTHER
          PART                | PART      |                     | BATCH OTHER, FILE ACCEPTED
          ACSC                |           | - AC04              | PAYOUT OTHER, FILE PAID
                              |           | PDNG;ACCC           | PAYOUT RECEIVED, PAYOUT PAID
          """)
  void eachLevelIsReadInTheLightOfTheOthers(
      String file, String batch, String payouts, String meanings) throws IOException {
    assertThat(
            Fixtures.replies(report(file, batch, payouts)).stream()
                .map(reply -> reply.scope() + " " + reply.meaning())
                .collect(Collectors.joining(", ")))
        .isEqualTo(meanings);
  }

  @Test
  void onlyACertainRefusalFreesMoney() {
    assertThat(Stream.of(Meaning.values()).filter(meaning -> meaning.freesMoney(false)))
        .containsExactly(Meaning.REFUSED, Meaning.RETURNED);
    assertThat(Stream.of(Meaning.values()).filter(meaning -> meaning.freesMoney(true)))
        .containsExactly(Meaning.REFUSED, Meaning.RETURNED, Meaning.UNEXPLAINED);
  }

  @Test
  void aBatchIsNamedByItsOwnIdSoThatItCannotSpeakForAWholeFile() throws IOException {
    assertThat(Fixtures.replies(report(null, "RJCT AM04", null)))
        .extracting(Reply::fileId)
        .containsExactly("B1");
  }

  @Test
  void prefixesEnvelopesAndEncodingsChangeNothing() throws IOException {
    String plain = report("PART", null, "RJCT AC04");
    String prefixed = plain.replaceAll("<(/?)", "<$1p:").replace("xmlns=", "xmlns:p=");
    List<Reply> utf16 = new ArrayList<>();
    BankFiles.read(new ByteArrayInputStream(plain.getBytes(StandardCharsets.UTF_16)), utf16::add);

    assertThat(
            Fixtures.replies(
                "\ufeff\n<?xml version='1.0'?><Envelope><AppHdr/>" + prefixed + "</Envelope>"))
        .isEqualTo(Fixtures.replies(plain))
        .isEqualTo(utf16)
        .hasSize(2);
    assertThat(Fixtures.summary(prefixed).format()).isEqualTo("pain.002.001.10");
  }

  @Test
  void aDoctypeIsRefused() {
    assertThatThrownBy(
            () ->
                Fixtures.replies(
                    "<!DOCTYPE Document [<!ENTITY a 'ACSC'>]>" + report("&a;", null, null)))
        .isInstanceOf(UnreadableFile.class)
        .hasMessageContaining("DOCTYPE");
  }

  @Test
  void xmlPastALimitIsRefused() {
    assertThatThrownBy(() -> Fixtures.replies("<a>".repeat(65)))
        .hasMessageContaining("64 elements deep");
    assertThatThrownBy(() -> Fixtures.replies(report("A".repeat(2 << 20), null, null)))
        .hasMessageContaining("1 MiB");
    assertThatThrownBy(
            () -> Fixtures.replies(report("ACSC", null, null).replace(">2<", ">1e999999999<")))
        .hasMessageContaining("should have a number");
  }

  private static String report(String file, String batch, String payouts) {
    String details =
        payouts == null
            ? ""
            : Pattern.compile(";")
                .splitAsStream(payouts)
                .map(
                    status ->
                        "<TxInfAndSts><OrgnlEndToEndId>P1</OrgnlEndToEndId>"
                            + status("TxSts", status)
                            + "</TxInfAndSts>")
                .collect(Collectors.joining());
    return """
        <Document xmlns="urn:iso:std:iso:20022:tech:xsd:pain.002.001.10"><CstmrPmtStsRpt>
          <OrgnlGrpInfAndSts><OrgnlMsgId>F1</OrgnlMsgId><OrgnlNbOfTxs>2</OrgnlNbOfTxs>%s</OrgnlGrpInfAndSts>
          <OrgnlPmtInfAndSts><OrgnlPmtInfId>B1</OrgnlPmtInfId>%s%s</OrgnlPmtInfAndSts>
        </CstmrPmtStsRpt></Document>
        """
        .formatted(status("GrpSts", file), status("PmtInfSts", batch), details);
  }

  private static String status(String element, String text) {
    if (text == null) {
      return "";
    }
    String[] parts = (text + "  ").split(" ", 3);
    return (parts[0].equals("-") ? "" : "<" + element + ">" + parts[0] + "</" + element + ">")
        + (parts[1].isEmpty()
            ? ""
            : "<StsRsnInf><Rsn><Cd>"
                + parts[1]
                + "</Cd></Rsn><AddtlInf>"
                + parts[2]
                + "</AddtlInf></StsRsnInf>");
  }
}
