package dev.baton.bankfiles.iso20022;

import dev.baton.bankfiles.reply.Causes;
import dev.baton.bankfiles.reply.Meaning;
import dev.baton.bankfiles.reply.Tally;
import dev.baton.bankfiles.reply.UnreadableFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.xml.stream.XMLStreamException;

/** The reasons given for a status or a return: codes, and the bank's own words. */
final class Reasons {
  private static final int MAX_CODES = 100;

  final List<String> codes = new ArrayList<>(1);
  private String words = "";

  /** Reads a {@code StsRsnInf} or {@code RtrInf}, and counts its code in the named list. */
  void read(Xml xml, Tally tally, String list) throws XMLStreamException {
    while (xml.child()) {
      switch (xml.name()) {
        case "Rsn", "StsRsn", "RtrRsn" -> {
          String code = xml.text();
          tally.code(list, code);
          if (codes.size() == MAX_CODES) {
            throw new UnreadableFile(
                xml.where()
                    + " gives over "
                    + MAX_CODES
                    + " reasons for one thing, which is the limit.");
          }
          codes.add(code.toUpperCase(Locale.ROOT));
          // A bank's own code can be a word, such as DUPLICATE_FILE.
          words = code.length() > 4 ? Xml.join(words, " ", code) : words;
        }
        case "AddtlInf", "AddtlStsRsnInf", "AddtlRtrRsnInf" ->
            words = Xml.join(words, " ", xml.text());
        default -> xml.skip();
      }
    }
  }

  Meaning meaning(Meaning ifKnown) {
    return Causes.of(ifKnown, codes, words);
  }

  /** The status followed by the codes. */
  String after(String status) {
    return codes.isEmpty() ? status : (status + " " + String.join(" ", codes)).strip();
  }
}
