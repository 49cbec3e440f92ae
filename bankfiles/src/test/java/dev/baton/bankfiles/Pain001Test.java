package dev.baton.bankfiles;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.prowidesoftware.swift.model.mx.MxPain00100103;
import com.prowidesoftware.swift.model.mx.MxPain00100109;
import dev.baton.bankfiles.payee.Payee;
import dev.baton.bankfiles.payment.Money;
import dev.baton.bankfiles.payment.PaymentWriter;
import dev.baton.bankfiles.payment.Payout;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.SchemaFactory;
import javax.xml.validation.Validator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.xml.sax.SAXException;

class Pain001Test {
  private static final Path SCHEMAS =
      Path.of(System.getProperty("baton.root"), "../shared/bank-files/xsd");
  private static final String EVERY_SETTING =
      "bic=ABNANL2A;street=Dam 1;postcode=1012 JS;town=Amsterdam;country=NL;initiatorId=B12345678;idPrefix=ABCDEFGHIJKLMNOP;batchBooking=false;lineEnd=none;description="
          + "é".repeat(200);

  @ParameterizedTest
  @CsvSource({
    "03,pain.001.001.03.xsd",
    "03,pain.001.001.03.sepa-dk.xsd",
    "09,pain.001.001.09.xsd",
    "09,pain.001.001.09.sepa-dk-gbic4.xsd"
  })
  void passesTheIsoSchemaAndTheSepaSubset(String version, String schema)
      throws IOException, SAXException {
    assumeTrue(Files.isDirectory(SCHEMAS), "The schemas are not at " + SCHEMAS);
    Validator validator =
        SchemaFactory.newDefaultInstance()
            .newSchema(SCHEMAS.resolve(schema).toFile())
            .newValidator();

    validator.validate(new StreamSource(new StringReader(write(version, ""))));
    validator.validate(new StreamSource(new StringReader(write(version, EVERY_SETTING))));

    String broken = write(version, "").replace("TRF", "XXX");
    assertThatThrownBy(() -> validator.validate(new StreamSource(new StringReader(broken))))
        .isInstanceOf(SAXException.class);
  }

  @Test
  void version3ReadsBackThroughProwide() throws IOException {
    var message = MxPain00100103.parse(write("03", EVERY_SETTING)).getCstmrCdtTrfInitn();

    assertThat(message.getGrpHdr().getMsgId()).isEqualTo("ABCDEFGHIJKLMNOP-20270104-999999999");
    assertThat(message.getGrpHdr().getCtrlSum()).isEqualByComparingTo("1000000010.10");
    assertThat(message.getPmtInf().get(0).getCdtTrfTxInf())
        .map(
            t ->
                t.getPmtId().getEndToEndId()
                    + " "
                    + t.getAmt().getInstdAmt().getValue()
                    + " "
                    + t.getCdtrAcct().getId().getIBAN())
        .containsExactly(
            "P1 0.01 DE89370400440532013000",
            "P2 10.10 CH9300762011623852957",
            "P3 999999999.99 DE89370400440532013000");
    assertThat(
            message.getPmtInf().get(0).getCdtTrfTxInf().get(1).getCdtr().getPstlAdr().getAdrLine())
        .containsExactly("Hohenweg 2", "8001 Zurich");
  }

  @Test
  void version9ReadsBackThroughProwide() throws IOException {
    var batch = MxPain00100109.parse(write("09", "")).getCstmrCdtTrfInitn().getPmtInf().get(0);
    var swiss = batch.getCdtTrfTxInf().get(1);

    assertThat(batch.getReqdExctnDt().getDt()).hasToString("2027-01-05");
    assertThat(batch.getDbtrAcct().getId().getIBAN()).isEqualTo("NL91ABNA0417164300");
    assertThat(batch.getCdtTrfTxInf())
        .map(t -> t.getAmt().getInstdAmt().getValue().toPlainString())
        .containsExactly("0.01", "10.10", "999999999.99");
    assertThat(swiss.getCdtr().getNm()).isEqualTo("Muller + Co /Nm");
    assertThat(swiss.getCdtr().getPstlAdr().getTwnNm()).isEqualTo("Zurich");
    assertThat(swiss.getCdtrAgt().getFinInstnId().getBICFI()).isEqualTo("UBSWCHZH80A");
  }

  private static String write(String version, String settings) throws IOException {
    PaymentWriter writer = Fixtures.writer("pain.001.001." + version, settings);
    Payee plain = writer.payee(Fixtures.row("sepa"));
    Payee swiss =
        writer.payee(
            Fixtures.pairs(
                "name=Müller & Co</Nm>;iban=CH9300762011623852957;bic=UBSWCHZH80A;street=Höhenweg 2;postcode=8001;town=Zürich;country=ch"));
    Payee wordy =
        writer.payee(
            Fixtures.pairs(
                "iban=DE89370400440532013000;town=Köln;country=DE;name=" + "ß".repeat(99)));
    List<Payout> payouts =
        List.of(
            new Payout("P1", 1, plain, Money.of("EUR", 1)),
            new Payout("P2", 2, swiss, Money.of("EUR", 1010)),
            new Payout("P3", 3, wordy, Money.of("EUR", 99_999_999_999L)));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    writer.write(
        Fixtures.header(999_999_999, 1, 3, Money.of("EUR", 100_000_001_010L)),
        payouts.iterator(),
        out);
    return out.toString(StandardCharsets.UTF_8);
  }
}
