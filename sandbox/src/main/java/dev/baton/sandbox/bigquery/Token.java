package dev.baton.sandbox.bigquery;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * A token of GoogleSQL, or a pair of brackets with the tokens between them.
 *
 * @param text without quotes or escapes; for a group, its opening bracket
 */
record Token(Kind kind, String text, List<Token> inside) {
  /** What a token is. */
  enum Kind {
    WORD,
    QUOTED_NAME,
    STRING,
    BYTES,
    INTEGER,
    FLOAT,
    PARAMETER,
    SIGN,
    GROUP
  }

  /** What lies before the first token and after the last. */
  static final Token NONE = new Token(Kind.SIGN, "", List.of());

  /** Whether it is one of these signs, opening brackets or upper-case words. */
  boolean is(String... any) {
    return (kind == Kind.WORD || kind == Kind.SIGN || kind == Kind.GROUP)
        && List.of(any).contains(fold(text));
  }

  boolean isName() {
    return kind == Kind.QUOTED_NAME || (kind == Kind.WORD && !Words.isReserved(text));
  }

  static String fold(String word) {
    return word.toUpperCase(Locale.ROOT);
  }

  static Token at(List<Token> tokens, int index) {
    return index >= 0 && index < tokens.size() ? tokens.get(index) : NONE;
  }

  /** The index of the first of these at or after {@code from}, else the size. */
  static int find(List<Token> tokens, int from, String... any) {
    int index = from;
    while (index < tokens.size() && !tokens.get(index).is(any)) {
      index++;
    }
    return index;
  }

  static List<List<Token>> split(List<Token> tokens, String... separators) {
    List<List<Token>> parts = new ArrayList<>();
    for (int from = 0; from < tokens.size(); ) {
      int end = find(tokens, from, separators);
      parts.add(tokens.subList(from, end));
      from = end + 1;
    }
    return parts;
  }

  /** The tokens and all those inside them. */
  static Stream<Token> flat(List<Token> tokens) {
    return tokens.stream().flatMap(token -> Stream.concat(Stream.of(token), flat(token.inside)));
  }

  /** The tokens with a space between each two. */
  static String source(List<Token> tokens) {
    return tokens.stream().map(Token::source).collect(joining(" "));
  }

  private String source() {
    return switch (kind) {
      case GROUP -> text + source(inside) + (text.equals("(") ? ")" : "]");
      case STRING -> Duck.text(text);
      default -> text;
    };
  }
}
