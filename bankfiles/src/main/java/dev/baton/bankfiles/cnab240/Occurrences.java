package dev.baton.bankfiles.cnab240;

import dev.baton.bankfiles.fixed.RecordReader;
import dev.baton.bankfiles.reply.Meaning;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * What a retorno's occurrence codes mean (FEBRABAN's note G059). Success and failure share one
 * field and banks add their own codes, so an unknown code alone proves nothing.
 */
final class Occurrences {
  private static final String ITAU = "341";
  private static final Set<String> NOTES = Set.of("ZA", "ZB", "ZC");
  private static final Map<String, Meaning> STANDARD = new HashMap<>();
  private static final Map<String, Meaning> AT_ITAU = new HashMap<>();

  static {
    put(STANDARD, Meaning.PAID, "00 03");
    put(STANDARD, Meaning.ACCEPTED, "BD BE");
    put(
        STANDARD,
        Meaning.REFUSED,
        "01 AB AC AD AE AF AG AH AI AJ AK AL AM AN AO AP AQ AR AS AT AU AV AW AX AY");
    put(STANDARD, Meaning.REFUSED, "AZ BA BG HB HC HD HE HF HH HJ HK HL H1 TA");
    // Cancelled, deleted, or a lot or file turned down: all are also done to a second copy.
    put(STANDARD, Meaning.UNEXPLAINED, "02 BF HA HG HI");
    // Baton's control fields and references are well formed, so "invalid" means "seen before".
    put(STANDARD, Meaning.DUPLICATE, "AA BB ZK");
    AT_ITAU.putAll(STANDARD);
    put(AT_ITAU, Meaning.ACCEPTED, "AE");
    put(AT_ITAU, Meaning.UNEXPLAINED, "RJ NA");
    put(AT_ITAU, Meaning.RETURNED, "DV");
  }

  private Occurrences() {}

  /** The up to five codes of a record. */
  static List<String> of(RecordReader in) {
    List<String> codes = new ArrayList<>(2);
    // Some banks fill the rest of the field with zeros, which must not read as "paid".
    boolean zeroFilled = in.at(239) == '0' && in.at(240) == '0';
    for (int from = 231; from < 240; from += 2) {
      String code = in.text(from, from + 1);
      if (!code.isEmpty() && !(zeroFilled && from > 231 && code.equals("00"))) {
        codes.add(code);
      }
    }
    return codes;
  }

  static Meaning meaning(String bank, List<String> codes) {
    Map<String, Meaning> table = bank.equals(ITAU) ? AT_ITAU : STANDARD;
    Set<Meaning> said = EnumSet.noneOf(Meaning.class);
    for (String code : codes) {
      if (!NOTES.contains(code)) {
        said.add(table.getOrDefault(code, Meaning.OTHER));
      }
    }
    boolean unknown = said.contains(Meaning.OTHER);
    boolean good = said.contains(Meaning.PAID) || said.contains(Meaning.ACCEPTED);
    if (said.contains(Meaning.DUPLICATE)) {
      return Meaning.DUPLICATE;
    }
    for (Meaning bad : List.of(Meaning.RETURNED, Meaning.REFUSED, Meaning.UNEXPLAINED)) {
      if (said.contains(bad)) {
        return good ? Meaning.OTHER : unknown ? Meaning.UNEXPLAINED : bad;
      }
    }
    if (unknown || !good) {
      return Meaning.OTHER;
    }
    return said.contains(Meaning.ACCEPTED) ? Meaning.ACCEPTED : Meaning.PAID;
  }

  private static void put(Map<String, Meaning> table, Meaning meaning, String codes) {
    Pattern.compile(" ").splitAsStream(codes).forEach(code -> table.put(code, meaning));
  }
}
