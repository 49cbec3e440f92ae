package dev.baton.bankfiles.payee;

import com.ibm.icu.text.Transliterator;
import java.util.List;
import java.util.stream.IntStream;

/** The characters that a format allows in text: letters, digits, space and some punctuation. */
public final class Alphabet {
  /** NACHA and CPA 005. Without {@code * \ ~}, which delimit fields in the banks' own systems. */
  public static final Alphabet ASCII = new Alphabet("!\"#$%&'()+,-./:;<=>?@[]^_`{|}", false);

  /** Holds nothing that XML must escape. */
  public static final Alphabet SEPA = new Alphabet("/-?:().,'+", false);

  public static final Alphabet BECS = new Alphabet("^_[]',?;:=#/.*()&%!$@+-", false);
  public static final Alphabet CNAB = new Alphabet("&'(),-./", true);

  /** What each ASCII character is written as. */
  private final char[] written = new char[128];

  private Alphabet(String punctuation, boolean upperCase) {
    for (char c = 0; c < written.length; c++) {
      boolean allowed = Character.isLetterOrDigit(c) || punctuation.indexOf(c) >= 0;
      written[c] = !allowed ? ' ' : upperCase ? Character.toUpperCase(c) : c;
    }
    if (written['&'] == ' ') {
      written['&'] = '+';
    }
  }

  /**
   * The text in this alphabet with single spaces, cut to the width. It is empty if no letter or
   * digit is left.
   */
  public String spell(String text, int width) {
    String latin = isAscii(text) ? text : Latin.of(text);
    char[] out = new char[Math.min(width, latin.length())];
    int length = 0;
    boolean saysSomething = false;
    for (int i = 0; i < latin.length() && length < out.length; i++) {
      char c = latin.charAt(i) < written.length ? written[latin.charAt(i)] : ' ';
      if (c != ' ' || (length > 0 && out[length - 1] != ' ')) {
        out[length++] = c;
        saysSomething = saysSomething || Character.isLetterOrDigit(c);
      }
    }
    return saysSomething ? new String(out, 0, length).stripTrailing() : "";
  }

  private static boolean isAscii(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) > 127) {
        return false;
      }
    }
    return true;
  }

  /** A class of its own, so that ICU's slow start is paid only when a name needs it. */
  private static final class Latin {
    private static final Transliterator ICU =
        Transliterator.getInstance("NFKC; Any-Latin; Latin-ASCII");

    /** Accented Latin letters need no context, and a table is many times faster than ICU. */
    private static final List<String> LETTERS =
        IntStream.range(0, 0x250).mapToObj(c -> anyScript(Character.toString(c))).toList();

    static String of(String text) {
      StringBuilder latin = new StringBuilder();
      for (int i = 0; i < text.length(); i++) {
        if (text.charAt(i) >= LETTERS.size()) {
          return anyScript(text);
        }
        latin.append(LETTERS.get(text.charAt(i)));
      }
      return latin.toString();
    }

    private static synchronized String anyScript(String text) {
      return ICU.transliterate(text);
    }
  }
}
