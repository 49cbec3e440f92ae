package dev.baton.bankfiles.iso20022;

import dev.baton.bankfiles.reply.Tally;
import java.time.LocalDate;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;

/** Reads a statement, notification or report, with a reply for each transaction of each entry. */
final class CamtReader {
  private final Xml xml;
  private final Tally tally;
  private @Nullable LocalDate created;

  CamtReader(Xml xml, Tally tally) {
    this.xml = xml;
    this.tally = tally;
  }

  static String reference(String endToEndId) {
    return endToEndId.equalsIgnoreCase("NOTPROVIDED") ? "" : endToEndId;
  }

  void read() throws XMLStreamException {
    boolean anyAccount = false;
    boolean paged = false;
    while (xml.child()) {
      switch (xml.name()) {
        case "GrpHdr" -> paged = header();
        case "Stmt", "Ntfctn", "Rpt" -> {
          anyAccount = true;
          account(paged);
        }
        default -> xml.skip();
      }
    }
    if (!anyAccount) {
      tally.missing("statement or notification after its header");
    }
  }

  /** Returns whether this message is one page of several. */
  private boolean header() throws XMLStreamException {
    boolean paged = false;
    while (xml.child()) {
      switch (xml.name()) {
        case "CreDtTm" -> created = xml.date(xml.text(), null);
        case "MsgPgntn" -> paged = !xml.text().matches("0*1\\s*(true|1)");
        default -> xml.skip();
      }
    }
    return paged;
  }

  private void account(boolean paged) throws XMLStreamException {
    Figures all = new Figures();
    Figures credits = new Figures();
    Figures debits = new Figures();
    while (xml.child()) {
      if (xml.name().equals("Ntry")) {
        Movement entry = entry();
        all.add(entry.amount);
        (entry.credit() ? credits : debits).add(entry.amount);
      } else if (xml.name().equals("TxsSummry") && !paged) {
        while (xml.child()) {
          switch (xml.name()) {
            case "TtlNtries" -> all.noteChildren(xml);
            case "TtlCdtNtries" -> credits.noteChildren(xml);
            case "TtlDbtNtries" -> debits.noteChildren(xml);
            default -> xml.skip();
          }
        }
      } else {
        xml.skip();
      }
    }
    all.check(xml, "entries");
    credits.check(xml, "credits");
    debits.check(xml, "debits");
  }

  private Movement entry() throws XMLStreamException {
    Movement entry = new Movement(created);
    // One is held back: only a lone transaction may take the entry's amount for its own.
    Movement last = null;
    long transactions = 0;
    while (xml.child()) {
      if (!xml.name().equals("NtryDtls")) {
        entry.note(xml, tally);
        continue;
      }
      while (xml.child()) {
        if (!xml.name().equals("TxDtls")) {
          entry.note(xml, tally);
          continue;
        }
        if (last != null) {
          tally.reply(last.draft(false));
        }
        last = entry.part();
        transactions++;
        while (xml.child()) {
          last.note(xml, tally);
        }
      }
    }
    if (last != null && last.amount == null && transactions == 1) {
      last.amount = entry.amount;
    }
    tally.reply((last == null ? entry : last).draft(transactions <= 1));
    tally.entry(entry.amount);
    tally.code("status", entry.status);
    return entry;
  }
}
