package dev.baton.definitions.spec;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** How names are compared, and how a mistyped one is answered. */
public final class Names {
  private static final int LONGEST_SHOWN = 80;
  private static final Pattern UNSEEN = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Z}&&[^ ]]");

  private Names() {}

  /** Names that fold to the same text would share a table or a label. */
  public static String fold(String name) {
    return name.toLowerCase(Locale.ROOT).replace('-', '_');
  }

  /** In quotes, cut short if it is long, and with invisible characters spelt out. */
  public static String quote(String text) {
    String shown = text.length() > LONGEST_SHOWN ? text.substring(0, LONGEST_SHOWN) + "..." : text;
    return '"'
        + UNSEEN.matcher(shown).replaceAll(c -> "<U+%04X>".formatted(c.group().codePointAt(0)))
        + '"';
  }

  /** The known name that was most likely meant, if any is close. */
  public static Optional<String> nearest(String typed, Collection<String> known) {
    String wanted = fold(typed);
    int most = Math.min(4, Math.max(1, wanted.length() / 3));
    String nearest = null;
    for (String name : known) {
      int edits = most < 0 ? -1 : new DamerauLevenshteinDistance(most).apply(wanted, fold(name));
      if (edits >= 0) {
        nearest = name;
        most = edits - 1;
      }
    }
    return Optional.ofNullable(nearest);
  }

  /** A sentence that offers the nearest name, or else the other sentence. */
  public static String suggest(String typed, Collection<String> known, String otherwise) {
    return nearest(typed, known).map(name -> "Did you mean " + quote(name) + "?").orElse(otherwise);
  }
}
