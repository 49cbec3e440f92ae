package dev.baton.bankfiles.iso20022;

import dev.baton.bankfiles.payment.Money;
import dev.baton.bankfiles.reply.Draft;
import dev.baton.bankfiles.reply.Meaning;
import dev.baton.bankfiles.reply.Reply;
import dev.baton.bankfiles.reply.Tally;
import java.time.LocalDate;
import java.util.Set;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;

/** An entry of a statement, or one transaction in it, and what it means for a payout. */
final class Movement {
  /** Codes of direct debits, cheques, cards, account management and charges. */
  private static final Set<String> OTHER_BUSINESS =
      Set.of(
          "IDDT", "RDDT", "ICHQ", "RCHQ", "CCRD", "MCRD", "ACMT", "CHRG", "FEES", "COMM", "INTR");

  @Nullable Money amount;
  String status = "";
  private @Nullable LocalDate date;
  private String direction = "";
  private boolean reversal;
  private boolean otherBusiness;
  private boolean returned;
  private String batchId = "";
  private String reference = "";
  private String account = "";
  private final Reasons reasons = new Reasons();

  Movement(@Nullable LocalDate date) {
    this.date = date;
  }

  /** A transaction of this entry, which shares all that it does not say for itself. */
  Movement part() {
    Movement part = new Movement(date);
    part.status = status;
    part.direction = direction;
    part.reversal = reversal;
    part.otherBusiness = otherBusiness;
    part.returned = returned;
    part.batchId = batchId;
    return part;
  }

  boolean credit() {
    return direction.equals("CRDT");
  }

  /** Uses up one child element. */
  void note(Xml xml, Tally tally) throws XMLStreamException {
    switch (xml.name()) {
      case "Amt" -> amount = xml.amount();
      case "AmtDtls" -> amountDetails(xml);
      case "CdtDbtInd" -> direction = xml.text();
      case "RvslInd" -> reversal = Set.of("true", "1").contains(xml.text());
      case "Sts" -> status = xml.text();
      case "BookgDt" -> date = xml.date(xml.text(), date);
      case "BkTxCd", "Domn", "Fmly", "Btch", "Refs", "RltdPties" -> {
        while (xml.child()) {
          note(xml, tally);
        }
      }
      case "Cd", "SubFmlyCd" -> {
        String code = xml.text();
        otherBusiness = otherBusiness || OTHER_BUSINESS.contains(code);
        returned = returned || code.equals("RRTN");
      }
      case "PmtInfId" -> batchId = xml.text();
      case "EndToEndId" -> reference = CamtReader.reference(xml.text());
      case "DbtrAcct", "CdtrAcct" -> {
        // A return names its parties as the payout did, or the other way round.
        boolean creditor = xml.name().equals("CdtrAcct");
        String number = xml.account();
        account = account.isEmpty() || (creditor && (!credit() || returned)) ? number : account;
      }
      case "RtrInf" -> {
        returned = true;
        reasons.read(xml, tally, "return");
      }
      default -> xml.skip();
    }
  }

  private void amountDetails(Xml xml) throws XMLStreamException {
    boolean stated = amount != null;
    while (xml.child()) {
      if (!stated && (xml.name().equals("TxAmt") || xml.name().equals("InstdAmt"))) {
        amount = xml.amount();
      } else {
        xml.skip();
      }
    }
  }

  /** The reply. One that is alone in its entry and names only a batch is about that batch. */
  Draft draft(boolean alone) {
    Draft draft = new Draft();
    boolean batch = alone && reference.isEmpty() && !batchId.isEmpty();
    draft.scope = batch ? Reply.Scope.BATCH : Reply.Scope.PAYOUT;
    draft.meaning = meaning(batch);
    draft.code = reasons.after(status);
    // In a return, banks put their own batch id here.
    draft.fileId = batch || !credit() ? batchId : "";
    draft.reference = reference;
    draft.amount = amount;
    draft.date = date;
    draft.account = account;
    draft.statement = true;
    return draft;
  }

  private Meaning meaning(boolean batch) {
    boolean undoes = returned || reversal;
    if (otherBusiness || (reference.isEmpty() && !batch && !(credit() && undoes))) {
      return Meaning.UNRELATED;
    }
    if (!status.equals("BOOK")) {
      return status.equals("PDNG") ? Meaning.RECEIVED : Meaning.OTHER;
    }
    if (credit() && undoes) {
      // Money back for a batch does not say whose it is.
      return batch ? Meaning.OTHER : reasons.meaning(Meaning.RETURNED);
    }
    return direction.equals("DBIT") && !undoes ? Meaning.PAID : Meaning.OTHER;
  }
}
