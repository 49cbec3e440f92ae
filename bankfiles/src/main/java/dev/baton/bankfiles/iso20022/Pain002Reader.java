package dev.baton.bankfiles.iso20022;

import dev.baton.bankfiles.reply.Draft;
import dev.baton.bankfiles.reply.Meaning;
import dev.baton.bankfiles.reply.Reply;
import dev.baton.bankfiles.reply.Tally;
import java.time.LocalDate;
import java.util.Locale;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;

/**
 * Reads a status report. What it says of a file or batch is passed on after the details below it,
 * which can change its meaning.
 */
final class Pain002Reader {
  private final Xml xml;
  private final Tally tally;
  private final Level file = new Level(Reply.Scope.FILE, null);
  private @Nullable LocalDate created;
  private boolean aboutDebits;
  private boolean saidSomething;

  /** What the report says of the file, a batch or a payout. */
  private static final class Level {
    final Draft draft = new Draft();
    final Reasons reasons = new Reasons();
    final @Nullable Level parent;
    String status = "";
    long statedPayouts = -1;
    long payoutsBelow;
    boolean duplicateBelow;
    boolean unrefusedBelow;
    boolean anyBelow;

    Level(Reply.Scope scope, @Nullable Level parent) {
      draft.scope = scope;
      this.parent = parent;
    }

    /** A part with no status of its own shares that of the whole. */
    String status() {
      return status.isEmpty() && parent != null ? parent.status() : status;
    }

    /** Why it was refused. A duplicate at any level above makes this one a duplicate too. */
    Meaning cause() {
      Meaning own = reasons.meaning(Meaning.REFUSED);
      Meaning above = parent == null ? Meaning.UNEXPLAINED : parent.cause();
      boolean inherits = reasons.codes.isEmpty() && own == Meaning.UNEXPLAINED;
      return above == Meaning.DUPLICATE || inherits ? above : own;
    }
  }

  Pain002Reader(Xml xml, Tally tally) {
    this.xml = xml;
    this.tally = tally;
  }

  void read() throws XMLStreamException {
    while (xml.child()) {
      switch (xml.name()) {
        case "GrpHdr" -> created = xml.date(xml.find("CreDtTm"), null);
        case "OrgnlGrpInfAndSts" -> fill(file);
        case "OrgnlPmtInfAndSts" -> part(Reply.Scope.BATCH, file);
        case "TxInfAndSts" -> part(Reply.Scope.PAYOUT, file);
        default -> xml.skip();
      }
    }
    reply(file);
    if (!saidSomething) {
      tally.fault("The report gives no status for a file, a batch or a payment.");
    }
  }

  private void part(Reply.Scope scope, Level parent) throws XMLStreamException {
    Level part = new Level(scope, parent);
    part.draft.fileId = scope == Reply.Scope.PAYOUT ? file.draft.fileId : "";
    fill(part);
    if (scope == Reply.Scope.PAYOUT) {
      tally.entry(part.draft.amount);
    }
    if (!reply(part)) {
      return;
    }
    Meaning meaning = part.draft.meaning;
    for (Level above = parent; above != null; above = above.parent) {
      above.anyBelow = true;
      above.payoutsBelow += scope == Reply.Scope.PAYOUT ? 1 : 0;
      above.duplicateBelow = above.duplicateBelow || meaning == Meaning.DUPLICATE;
      above.unrefusedBelow = above.unrefusedBelow || !meaning.freesMoney(true);
    }
  }

  private void fill(Level level) throws XMLStreamException {
    while (xml.child()) {
      switch (xml.name()) {
        case "OrgnlMsgId", "OrgnlPmtInfId" -> level.draft.fileId = xml.text();
        case "OrgnlMsgNmId" -> aboutDebits = xml.text().startsWith("pain.008");
        case "OrgnlNbOfTxs" -> level.statedPayouts = xml.decimal().longValue();
        case "OrgnlEndToEndId" -> level.draft.reference = CamtReader.reference(xml.text());
        case "GrpSts" -> status(level, "group");
        case "PmtInfSts" -> status(level, "payment");
        case "TxSts" -> status(level, "tx");
        case "StsRsnInf" -> level.reasons.read(xml, tally, "reason");
        case "OrgnlTxRef" -> original(level.draft);
        case "TxInfAndSts" -> part(Reply.Scope.PAYOUT, level);
        default -> xml.skip();
      }
    }
  }

  private void status(Level level, String list) throws XMLStreamException {
    level.status = xml.text().toUpperCase(Locale.ROOT);
    tally.code(list, level.status);
  }

  private void original(Draft draft) throws XMLStreamException {
    while (xml.child()) {
      switch (xml.name()) {
        case "Amt" -> draft.amount = xml.amount();
        case "CdtrAcct" -> draft.account = xml.account();
        default -> xml.skip();
      }
    }
  }

  /** Returns whether the level had anything to say. */
  private boolean reply(Level level) {
    Draft draft = level.draft;
    boolean payout = draft.scope == Reply.Scope.PAYOUT;
    boolean allListed = level.payoutsBelow > 0 && level.payoutsBelow == level.statedPayouts;
    if (!payout && (allListed || (level.status.isEmpty() && level.reasons.codes.isEmpty()))) {
      return false;
    }
    draft.meaning = aboutDebits ? Meaning.UNRELATED : meaning(level);
    draft.code = level.reasons.after(level.status());
    draft.date = created;
    saidSomething = true;
    tally.reply(draft);
    return true;
  }

  private static Meaning meaning(Level level) {
    // A reason with no status beside it is a complaint, whatever was said of the whole.
    if (level.status.isEmpty()
        && !level.reasons.codes.isEmpty()
        && !level.status().equals("RJCT")) {
      return level.cause() == Meaning.DUPLICATE ? Meaning.DUPLICATE : Meaning.OTHER;
    }
    return switch (level.status()) {
      case "RCVD", "ACTC", "PDNG", "PATC" -> Meaning.RECEIVED;
      case "ACCP", "ACWC", "ACSP", "ACFC" -> Meaning.ACCEPTED;
      case "ACSC", "ACCC" -> Meaning.PAID;
      // Banks list the refusals and leave the rest out. With no list, nobody knows which failed.
      case "PART" -> level.anyBelow ? Meaning.ACCEPTED : Meaning.OTHER;
      case "RJCT", "CANC" -> refusal(level);
      default -> Meaning.OTHER;
    };
  }

  private static Meaning refusal(Level level) {
    Meaning cause = level.cause();
    if (cause == Meaning.DUPLICATE || level.duplicateBelow) {
      return Meaning.DUPLICATE;
    }
    // When only some payouts are listed, banks differ on whether the others were refused too.
    return level.payoutsBelow > 0 || level.unrefusedBelow ? Meaning.OTHER : cause;
  }
}
