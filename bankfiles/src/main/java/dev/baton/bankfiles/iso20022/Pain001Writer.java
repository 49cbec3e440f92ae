package dev.baton.bankfiles.iso20022;

import dev.baton.bankfiles.payee.Address;
import dev.baton.bankfiles.payee.Alphabet;
import dev.baton.bankfiles.payee.Payee;
import dev.baton.bankfiles.payee.SepaAccount;
import dev.baton.bankfiles.payment.FileHeader;
import dev.baton.bankfiles.payment.Limits;
import dev.baton.bankfiles.payment.PaymentFormat;
import dev.baton.bankfiles.payment.Payout;
import dev.baton.bankfiles.payment.Settings;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.time.format.DateTimeFormatter;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Writes a SEPA credit transfer as one batch, whose id is the message's. All text is in {@link
 * Alphabet#SEPA}, so none needs escaping.
 */
public final class Pain001Writer implements PaymentFormat {
  private final boolean version9;
  private final String name;
  private final String idPrefix;
  private final String initiatorId;
  private final String description;
  private final boolean batchBooking;
  private final String lineEnd;
  private final SepaAccount debtor;
  private final @Nullable Address debtorAddress;

  private Pain001Writer(Settings settings, boolean version9) {
    this.version9 = version9;
    name = settings.words("name", null, Alphabet.SEPA, 70);
    description =
        settings.words("description", "Payout", Alphabet.SEPA, 139 - Payout.REFERENCE_LENGTH);
    String prefix =
        settings.matching(
            "idPrefix", "", "[A-Za-z0-9-]{1,16}", "at most 16 letters, digits or dashes");
    initiatorId =
        settings.matching(
            "initiatorId", "", "[A-Za-z0-9 ./-]{1,35}", "at most 35 letters, digits or . / -");
    batchBooking = settings.choice("batchBooking", "true", "false").equals("true");
    lineEnd = settings.lineEnd("lf");
    Supplier<SepaAccount> account = settings.details(SepaAccount::of, 1, "iban", "bic");
    Supplier<Optional<Address>> address =
        settings.details(
            row -> Optional.ofNullable(Address.of(row)),
            0,
            "street",
            "postcode",
            "town",
            "country");
    settings.check();
    debtor = account.get();
    debtorAddress = address.get().orElse(null);
    // Two accounts at one bank number their files alike, and the bank would see duplicates.
    idPrefix =
        prefix.isEmpty() ? String.format("BATON%04X", debtor.number().hashCode() & 0xFFFF) : prefix;
  }

  public static Pain001Writer version3(Settings settings) {
    return new Pain001Writer(settings, false);
  }

  public static Pain001Writer version9(Settings settings) {
    return new Pain001Writer(settings, true);
  }

  @Override
  public Limits limits() {
    return Limits.of("EUR", 99_999_999_999L, 4_000_000, 99_999_999_999_999_999L);
  }

  @Override
  public String extension() {
    return "xml";
  }

  @Override
  public Payee payee(Map<String, ? extends @Nullable String> row) {
    return Payee.of(row, Alphabet.SEPA, SepaAccount.of(row), Address.of(row));
  }

  @Override
  public String fileId(FileHeader file) {
    return idPrefix
        + "-"
        + DateTimeFormatter.BASIC_ISO_DATE.format(file.created())
        + "-"
        + file.wrappedNumber(999_999_999);
  }

  @Override
  public void write(FileHeader file, Iterator<Payout> payouts, OutputStream out)
      throws IOException {
    StringBuilder xml = new StringBuilder(1 << 16);
    header(xml, file);
    while (payouts.hasNext()) {
      transfer(xml, payouts.next());
      if (xml.length() > 60_000) {
        drain(xml, out);
      }
    }
    drain(xml.append("</PmtInf></CstmrCdtTrfInitn></Document>").append(lineEnd), out);
  }

  private void header(StringBuilder xml, FileHeader file) {
    String sums =
        tag("NbOfTxs", file.count()) + tag("CtrlSum", file.total().major().toPlainString());
    String id =
        initiatorId.isEmpty() ? "" : tag("Id", tag("OrgId", tag("Othr", tag("Id", initiatorId))));
    String created = DateTimeFormatter.ofPattern("yyyy-MM-dd'T'HH:mm:ss").format(file.created());
    xml.append("<?xml version=\"1.0\" encoding=\"UTF-8\"?>")
        .append(lineEnd)
        .append("<Document xmlns=\"urn:iso:std:iso:20022:tech:xsd:pain.001.001.")
        .append(version9 ? "09" : "03")
        .append("\"><CstmrCdtTrfInitn>")
        .append(lineEnd)
        .append(
            tag(
                "GrpHdr",
                tag("MsgId", fileId(file))
                    + tag("CreDtTm", created)
                    + sums
                    + tag("InitgPty", tag("Nm", name) + id)))
        .append(lineEnd)
        .append("<PmtInf>")
        .append(tag("PmtInfId", fileId(file)))
        .append(tag("PmtMtd", "TRF"))
        .append(tag("BtchBookg", batchBooking))
        .append(sums)
        .append(tag("PmtTpInf", tag("SvcLvl", tag("Cd", "SEPA"))))
        .append(tag("ReqdExctnDt", version9 ? tag("Dt", file.valueDate()) : file.valueDate()))
        .append(tag("Dbtr", tag("Nm", name) + address(debtorAddress)))
        .append(tag("DbtrAcct", tag("Id", tag("IBAN", debtor.number()))))
        .append(
            tag(
                "DbtrAgt",
                tag(
                    "FinInstnId",
                    debtor.bic().isEmpty() ? tag("Othr", tag("Id", "NOTPROVIDED")) : bic(debtor))))
        .append(tag("ChrgBr", "SLEV"))
        .append(lineEnd);
  }

  private void transfer(StringBuilder xml, Payout payout) {
    Payee payee = payout.payee();
    SepaAccount account = (SepaAccount) payee.account();
    long cents = payout.amount().minor();
    xml.append("<CdtTrfTxInf><PmtId><EndToEndId>")
        .append(payout.reference())
        .append("</EndToEndId></PmtId><Amt><InstdAmt Ccy=\"EUR\">")
        .append(cents / 100)
        .append(cents % 100 < 10 ? ".0" : ".")
        .append(cents % 100)
        .append("</InstdAmt></Amt>");
    if (!account.bic().isEmpty()) {
      xml.append("<CdtrAgt><FinInstnId>").append(bic(account)).append("</FinInstnId></CdtrAgt>");
    }
    xml.append("<Cdtr><Nm>")
        .append(Alphabet.SEPA.spell(payee.name(), 70))
        .append("</Nm>")
        .append(address(payee.address()))
        .append("</Cdtr><CdtrAcct><Id><IBAN>")
        .append(account.number())
        .append("</IBAN></Id></CdtrAcct><RmtInf><Ustrd>")
        .append(description)
        .append(' ')
        .append(payout.reference())
        .append("</Ustrd></RmtInf></CdtTrfTxInf>")
        .append(lineEnd);
  }

  /** SEPA's subset of .03 refuses a structured address, and that of .09 demands one. */
  private String address(@Nullable Address address) {
    if (address == null) {
      return "";
    }
    String country = tag("Ctry", address.country());
    return tag(
        "PstlAdr",
        version9
            ? tag("StrtNm", address.street())
                + tag("PstCd", address.postcode())
                + tag("TwnNm", address.town())
                + country
            : country
                + tag("AdrLine", address.street())
                + tag("AdrLine", (address.postcode() + " " + address.town()).strip()));
  }

  private String bic(SepaAccount account) {
    return tag(version9 ? "BICFI" : "BIC", account.bic());
  }

  /** Nothing for empty content, which the schemas refuse. */
  private static String tag(String name, Object content) {
    String text = content.toString();
    return text.isEmpty() ? "" : "<" + name + ">" + text + "</" + name + ">";
  }

  private static void drain(StringBuilder xml, OutputStream out) throws IOException {
    out.write(xml.toString().getBytes(StandardCharsets.UTF_8));
    xml.setLength(0);
  }
}
