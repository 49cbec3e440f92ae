package dev.baton.bankfiles.iso20022;

import dev.baton.bankfiles.reply.Draft;
import dev.baton.bankfiles.reply.Tally;
import java.time.LocalDate;
import javax.xml.stream.XMLStreamException;

/** Reads a payment file, to count it and check its sums. */
final class Pain001Reader {
  private final Xml xml;
  private final Tally tally;
  private final Figures whole = new Figures();

  Pain001Reader(Xml xml, Tally tally) {
    this.xml = xml;
    this.tally = tally;
  }

  void read() throws XMLStreamException {
    while (xml.child()) {
      switch (xml.name()) {
        case "GrpHdr" -> whole.noteChildren(xml);
        case "PmtInf" -> batch();
        default -> xml.skip();
      }
    }
    whole.check(xml, "transfers");
  }

  private void batch() throws XMLStreamException {
    Figures batch = new Figures();
    LocalDate date = null;
    while (xml.child()) {
      switch (xml.name()) {
        case "ReqdExctnDt" -> date = xml.date(xml.text(), null);
        case "CdtTrfTxInf" -> {
          Draft transfer = transfer();
          transfer.date = date;
          batch.add(transfer.amount);
          whole.add(transfer.amount);
          tally.entry(transfer.amount);
          tally.reply(transfer);
        }
        default -> batch.note(xml);
      }
    }
    batch.check(xml, "transfers");
  }

  private Draft transfer() throws XMLStreamException {
    Draft transfer = new Draft();
    while (xml.child()) {
      switch (xml.name()) {
        case "PmtId" -> transfer.reference = xml.find("EndToEndId");
        case "Amt" -> transfer.amount = xml.amount();
        case "CdtrAcct" -> transfer.account = xml.account();
        default -> xml.skip();
      }
    }
    return transfer;
  }
}
