package dev.baton.bankfiles.reply;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The codes that say why money was refused or came back. Any format may carry another's. */
public final class Causes {
  private static final Set<String> DUPLICATES =
      Set.of("AM05", "DUPL", "DU01", "DU02", "DU03", "DU04", "DU05", "RF01", "R24");

  /** Dishonoured and contested returns: banks disputing who has the money. */
  private static final Set<String> DISPUTES = numbered("R", 61, 77);

  /**
   * Left out, because they are also how a second copy is called back or turned away: recalls (R06,
   * FOCR, CUST), trace errors (R27), and "no reason given" (MS02, MS03, NARR).
   */
  private static final Set<String> KNOWN =
      Stream.of(
              numbered("R", 1, 5),
              numbered("R", 7, 23),
              numbered("R", 25, 26),
              numbered("R", 28, 36),
              numbered("R", 80, 85),
              numbered("AC", 1, 16),
              numbered("AG", 1, 3),
              numbered("AM", 1, 4),
              numbered("AM", 6, 21),
              numbered("BE", 1, 22),
              numbered("DT", 1, 5),
              numbered("FF", 1, 9),
              numbered("RC", 1, 12),
              numbered("RR", 1, 12),
              Set.of("CH03", "CH04", "CNOR", "DNOR", "ED05", "MD07", "TM01"))
          .flatMap(Set::stream)
          .collect(Collectors.toUnmodifiableSet());

  private static final Pattern SAYS_DUPLICATE =
      Pattern.compile(
          "(?i)dupli[ck]|doublon|doppel|dubbel|dublett|already (been )?(received|processed|exist|paid|submitted)");

  private Causes() {}

  /**
   * The meaning of a refusal or return that is certain in itself.
   *
   * @param ifKnown {@link Meaning#REFUSED} or {@link Meaning#RETURNED}
   * @param text the bank's own words, which can only make it a duplicate
   */
  public static Meaning of(Meaning ifKnown, List<String> codes, String text) {
    if (!Collections.disjoint(DUPLICATES, codes)
        || (!text.isEmpty() && SAYS_DUPLICATE.matcher(text).find())) {
      return Meaning.DUPLICATE;
    }
    if (!Collections.disjoint(DISPUTES, codes)) {
      return Meaning.OTHER;
    }
    return !codes.isEmpty() && KNOWN.containsAll(codes) ? ifKnown : Meaning.UNEXPLAINED;
  }

  private static Set<String> numbered(String prefix, int first, int last) {
    return IntStream.rangeClosed(first, last)
        .mapToObj(n -> prefix + (n < 10 ? "0" : "") + n)
        .collect(Collectors.toUnmodifiableSet());
  }
}
