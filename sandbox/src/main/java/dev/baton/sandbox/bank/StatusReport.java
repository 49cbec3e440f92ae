package dev.baton.sandbox.bank;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/** Writes a pain.002.001.03. */
final class StatusReport {
  private StatusReport() {}

  /** The report of a bank whose rail has no status file, for the answers that such banks give. */
  static Optional<byte[]> onOtherRail(
      Answer answer, ReceivedFile file, List<Entry> entries, LocalDate day) {
    return switch (answer) {
      case ACKNOWLEDGE, ACCEPT, REFUSE_FILE, DUPLICATE_FILE, REFUSE ->
          Optional.of(write(answer, "PAYMENTS", file.id(), file, entries, day));
      default -> Optional.empty();
    };
  }

  static byte[] write(
      Answer answer,
      String format,
      String batch,
      ReceivedFile file,
      List<Entry> entries,
      LocalDate day) {
    String group =
        switch (answer) {
          case ACKNOWLEDGE -> "<GrpSts>ACTC</GrpSts>";
          case ACCEPT -> "<GrpSts>ACCP</GrpSts>";
          case REFUSE_FILE -> refused("GrpSts", "AM04");
          case DUPLICATE_FILE -> refused("GrpSts", "DU01");
          case REFUSE ->
              "<GrpSts>" + (entries.size() == file.count() ? "RJCT" : "PART") + "</GrpSts>";
          default -> "";
        };
    String each =
        switch (answer) {
          case REFUSE -> refused("TxSts", "AC01");
          case DUPLICATE -> refused("TxSts", "AM05");
          case PAY -> "<TxSts>ACSC</TxSts>";
          default -> "";
        };
    StringBuilder details = new StringBuilder();
    if (!each.isEmpty()) {
      details
          .append("<OrgnlPmtInfAndSts><OrgnlPmtInfId>")
          .append(batch)
          .append("</OrgnlPmtInfId>\n");
      for (Entry entry : entries) {
        details.append(
            Lines.format(
                "<TxInfAndSts><OrgnlEndToEndId>%s</OrgnlEndToEndId>%s<OrgnlTxRef><Amt><InstdAmt Ccy=\"%s\">%s</InstdAmt></Amt></OrgnlTxRef></TxInfAndSts>\n",
                entry.reference(),
                each,
                file.currency(),
                BigDecimal.valueOf(entry.amountMinor(), 2)));
      }
      details.append("</OrgnlPmtInfAndSts>");
    }
    return Lines.format(
            """
            <?xml version="1.0" encoding="UTF-8"?>
            <Document xmlns="urn:iso:std:iso:20022:tech:xsd:pain.002.001.03"><CstmrPmtStsRpt>
            <GrpHdr><MsgId>S%08X</MsgId><CreDtTm>%sT06:00:00</CreDtTm></GrpHdr>
            <OrgnlGrpInfAndSts><OrgnlMsgId>%s</OrgnlMsgId><OrgnlMsgNmId>%s</OrgnlMsgNmId>
              <OrgnlNbOfTxs>%d</OrgnlNbOfTxs>%s</OrgnlGrpInfAndSts>
            %s</CstmrPmtStsRpt></Document>
            """,
            (file.id() + group + details).hashCode(),
            day,
            file.id(),
            format,
            file.count(),
            group,
            details)
        .getBytes(StandardCharsets.UTF_8);
  }

  private static String refused(String element, String reason) {
    return "<"
        + element
        + ">RJCT</"
        + element
        + "><StsRsnInf><Rsn><Cd>"
        + reason
        + "</Cd></Rsn></StsRsnInf>";
  }
}
