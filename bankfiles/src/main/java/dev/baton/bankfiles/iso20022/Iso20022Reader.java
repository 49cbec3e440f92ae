package dev.baton.bankfiles.iso20022;

import dev.baton.bankfiles.reply.ReplyFormat;
import dev.baton.bankfiles.reply.Summary;
import dev.baton.bankfiles.reply.Tally;
import dev.baton.bankfiles.reply.UnreadableFile;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UnsupportedEncodingException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamException;

/** Finds the ISO 20022 message in an XML file, inside any envelope, and reads it. */
public final class Iso20022Reader implements ReplyFormat {
  private static final Pattern VERSION = Pattern.compile("(pain|camt)\\.\\d{3}\\.\\d{3}\\.\\d\\d");

  @Override
  public boolean recognises(String start) {
    // The others are the byte order marks of UTF-16, which the XML parser reads.
    return start.startsWith("<")
        || start.startsWith("\u00ff\u00fe<")
        || start.startsWith("\u00fe\u00ff\0<");
  }

  @Override
  public Summary read(InputStream in, Tally tally) throws IOException {
    try {
      return read(new Xml(in, tally), tally);
    } catch (XMLStreamException broken) {
      if (broken.getCause() instanceof IOException failure
          && !(failure instanceof CharConversionException
              || failure instanceof UnsupportedEncodingException)) {
        throw failure;
      }
      // The parser's own message can quote the file.
      String where =
          broken.getLocation() == null ? "" : " at line " + broken.getLocation().getLineNumber();
      throw new UnreadableFile(
          "The XML is not well formed"
              + where
              + ". The file is cut short, damaged or not in the encoding that it declares.");
    }
  }

  private static Summary read(Xml xml, Tally tally) throws XMLStreamException {
    String kind = "";
    String format = "";
    while (xml.inDocument()) {
      if (!xml.child()) {
        continue;
      }
      String found =
          switch (xml.name()) {
            case "CstmrCdtTrfInitn", "pain.001.001.02" -> "pain.001";
            case "CstmrPmtStsRpt", "pain.002.001.02" -> "pain.002";
            case "BkToCstmrAcctRpt", "BkToCstmrAcctRptV01" -> "camt.052";
            case "BkToCstmrStmt", "BkToCstmrStmtV01" -> "camt.053";
            case "BkToCstmrDbtCdtNtfctn", "BkToCstmrDbtCdtNtfctnV01" -> "camt.054";
            default -> "";
          };
      if (!found.isEmpty()) {
        kind = found;
        Matcher version = VERSION.matcher(xml.namespace());
        format =
            version.find() ? version.group() : xml.namespace().isEmpty() ? "no namespace" : kind;
        switch (kind) {
          case "pain.001" -> new Pain001Reader(xml, tally).read();
          case "pain.002" -> new Pain002Reader(xml, tally).read();
          default -> new CamtReader(xml, tally).read();
        }
      }
    }
    return switch (kind) {
      case "" ->
          throw new UnreadableFile(
              "The file is XML, but holds no pain.001, pain.002, camt.052, camt.053 or camt.054 message.");
      case "pain.001" -> tally.summary(kind, format, true);
      case "pain.002" -> tally.summary(kind, format, false, "group", "payment", "tx", "reason");
      default -> tally.summary(kind, format, false, "status", "return");
    };
  }
}
