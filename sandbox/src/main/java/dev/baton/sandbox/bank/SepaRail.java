package dev.baton.sandbox.bank;

import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** A bank in Europe. It takes one batch a file, and tells of returns in a camt.054. */
final class SepaRail implements Rail {
  private static final Pattern TEXT = Pattern.compile("[A-Za-z0-9/?:().,'+ -]{1,140}");
  private static final Pattern AMOUNT = Pattern.compile("\\d{1,9}\\.\\d\\d");
  private static final Pattern IBAN = Pattern.compile("[A-Z]{2}\\d\\d[A-Z0-9]{11,30}");

  private final String version;

  SepaRail(String version) {
    this.version = version;
  }

  @Override
  public ReceivedFile parse(InputStream file, Consumer<Entry> credits) {
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    try {
      XMLStreamReader xml = factory.createXMLStreamReader(file);
      xml.nextTag();
      Malformed.unless(
          ("urn:iso:std:iso:20022:tech:xsd:" + version).equals(xml.getNamespaceURI()),
          "it is a " + version);
      xml.nextTag();
      xml.nextTag();
      Map<String, String> group = leaves(xml);
      xml.nextTag();
      ReceivedFile received = batch(xml, group, credits);
      while (xml.hasNext()) {
        Malformed.unless(xml.next() != XMLStreamConstants.START_ELEMENT, "it has one batch");
      }
      return received;
    } catch (XMLStreamException broken) {
      throw new Malformed("The file is not well-formed XML.");
    }
  }

  private ReceivedFile batch(
      XMLStreamReader xml, Map<String, String> group, Consumer<Entry> credits)
      throws XMLStreamException {
    boolean old = version.endsWith("03");
    Map<String, String> batch = new HashMap<>();
    long count = 0;
    long total = 0;
    while (xml.nextTag() == XMLStreamConstants.START_ELEMENT) {
      if (!xml.getLocalName().equals("CdtTrfTxInf")) {
        collect(xml, xml.getLocalName(), batch);
        continue;
      }
      Map<String, String> transfer = leaves(xml);
      String amount = field(transfer, "/Amt/InstdAmt", 12);
      Malformed.unless(
          AMOUNT.matcher(amount).matches() && !amount.equals("0.00"),
          "an amount is positive, with two decimals");
      long cents = Long.parseLong(amount.replace(".", ""));
      String bic = transfer.getOrDefault("/CdtrAgt/FinInstnId/" + (old ? "BIC" : "BICFI"), "");
      credits.accept(
          new Entry(
              field(transfer, "/PmtId/EndToEndId", 35),
              "",
              bic,
              iban(transfer, "/CdtrAcct"),
              field(transfer, "/Cdtr/Nm", 70),
              cents));
      count++;
      total += cents;
    }
    List<String> sums = List.of(Long.toString(count), BigDecimal.valueOf(total, 2).toPlainString());
    Malformed.unless(
        sums.equals(List.of(field(group, "/NbOfTxs", 15), field(group, "/CtrlSum", 19)))
            && sums.equals(List.of(field(batch, "NbOfTxs", 15), field(batch, "CtrlSum", 19))),
        "the header and the batch state the count and the sum");
    LocalDate date =
        Lines.date(field(batch, old ? "ReqdExctnDt" : "ReqdExctnDt/Dt", 10), "yyyy-MM-dd");
    return new ReceivedFile(
        field(group, "/MsgId", 35),
        date,
        "EUR",
        count,
        total,
        List.of(field(batch, "PmtInfId", 35), iban(batch, "DbtrAcct")));
  }

  /** The text of each element inside this one, by its path. */
  private static Map<String, String> leaves(XMLStreamReader xml) throws XMLStreamException {
    Map<String, String> leaves = new HashMap<>();
    collect(xml, "", leaves);
    return leaves;
  }

  private static void collect(XMLStreamReader xml, String path, Map<String, String> leaves)
      throws XMLStreamException {
    Malformed.unless(
        !path.endsWith("InstdAmt") || "EUR".equals(xml.getAttributeValue(null, "Ccy")),
        "amounts are in euros");
    StringBuilder text = new StringBuilder();
    boolean leaf = true;
    while (xml.next() != XMLStreamConstants.END_ELEMENT) {
      if (xml.isStartElement()) {
        leaf = false;
        collect(xml, path + "/" + xml.getLocalName(), leaves);
      } else if (xml.isCharacters()) {
        text.append(xml.getText());
      }
    }
    if (leaf) {
      Malformed.unless(TEXT.matcher(text).matches(), "text is in SEPA's characters, and not empty");
      leaves.put(path, text.toString());
    }
  }

  private static String field(Map<String, String> leaves, String path, int longest) {
    String text = leaves.getOrDefault(path, "");
    if (text.isEmpty() || text.length() > longest) {
      throw new Malformed(path + " must have 1 to " + longest + " characters.");
    }
    return text;
  }

  private static String iban(Map<String, String> leaves, String account) {
    String iban = field(leaves, account + "/Id/IBAN", 34);
    Malformed.unless(IBAN.matcher(iban).matches(), "an IBAN is in its electronic form");
    int remainder =
        (iban.substring(4) + iban.substring(0, 4))
            .chars()
            .reduce(0, (sum, c) -> (c > '9' ? sum * 100 + c - 55 : sum * 10 + c - '0') % 97);
    Malformed.unless(remainder == 1, "an IBAN passes its check digits");
    return iban;
  }

  @Override
  public Optional<byte[]> reply(
      Answer answer, ReceivedFile file, List<Entry> entries, LocalDate day) {
    return switch (answer) {
      case CHANGE -> Optional.empty();
      case RETURN -> Optional.of(returns(file, entries, day));
      default ->
          Optional.of(
              StatusReport.write(answer, version, file.header().get(0), file, entries, day));
    };
  }

  private static byte[] returns(ReceivedFile file, List<Entry> entries, LocalDate day) {
    StringBuilder credits = new StringBuilder();
    for (Entry entry : entries) {
      credits.append(
          Lines.format(
              """
              <Ntry><Amt Ccy="EUR">%s</Amt><CdtDbtInd>CRDT</CdtDbtInd><Sts>BOOK</Sts><BookgDt><Dt>%s</Dt></BookgDt>
                <BkTxCd><Domn><Cd>PMNT</Cd><Fmly><Cd>ICDT</Cd><SubFmlyCd>RRTN</SubFmlyCd></Fmly></Domn></BkTxCd>
                <NtryDtls><TxDtls><Refs><EndToEndId>%s</EndToEndId></Refs>
                  <RltdPties><CdtrAcct><Id><IBAN>%s</IBAN></Id></CdtrAcct></RltdPties>
                  <RtrInf><Rsn><Cd>AC04</Cd></Rsn></RtrInf></TxDtls></NtryDtls></Ntry>
              """,
              BigDecimal.valueOf(entry.amountMinor(), 2), day, entry.reference(), entry.account()));
    }
    return Lines.format(
            """
            <?xml version="1.0" encoding="UTF-8"?>
            <Document xmlns="urn:iso:std:iso:20022:tech:xsd:camt.054.001.02"><BkToCstmrDbtCdtNtfctn>
            <GrpHdr><MsgId>N%1$08X</MsgId><CreDtTm>%2$sT06:00:00</CreDtTm></GrpHdr>
            <Ntfctn><Id>N%1$08X</Id><CreDtTm>%2$sT06:00:00</CreDtTm><Acct><Id><IBAN>%3$s</IBAN></Id></Acct>
            %4$s</Ntfctn></BkToCstmrDbtCdtNtfctn></Document>
            """,
            credits.toString().hashCode(), day, file.header().get(1), credits)
        .getBytes(StandardCharsets.UTF_8);
  }
}
