package dev.baton.sandbox.bigquery;

import dev.baton.sandbox.bigquery.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads GoogleSQL into tokens. It knows quotes, comments and brackets, and no grammar. */
final class Lexer {
  private static final Pattern TOKEN =
      Pattern.compile(
          """
          (?<blank> \\s+ | (?:--|\\#)[^\\n]* | /\\*.*?\\*/ )
          | (?<prefix> (?i:rb|br|r|b)? ) (?<quote> '''|\"""|'|"|` )
            (?<quoted> (?: [^\\\\'"`]++ | \\\\. | (?!\\k<quote>)['"`] )*+ ) \\k<quote>
          | (?<FLOAT> (?:\\d+\\.\\d*|\\.\\d+)(?:[eE][+-]?\\d+)? | \\d+[eE][+-]?\\d+ ) (?!\\w)
          | (?<INTEGER> \\d+ ) (?!\\w)
          | (?<WORD> [A-Za-z_]\\w* )
          | @(?<PARAMETER> \\w+ )
          | (?!==|->|//|\\*\\*|\\|>|/\\*) (?<SIGN> <=|>=|<>|!=|<<|>>|\\|\\| | [-+*/=<>,.;&|~()\\[\\]] )
          """,
          Pattern.COMMENTS | Pattern.DOTALL);

  private static final Pattern ESCAPE =
      Pattern.compile("\\\\(?:[xX](\\p{XDigit}{2})|u(\\p{XDigit}{4})|(.))", Pattern.DOTALL);

  private static final List<Kind> PLAIN =
      List.of(Kind.FLOAT, Kind.INTEGER, Kind.WORD, Kind.PARAMETER, Kind.SIGN);

  private final String sql;
  private final Matcher next;
  private int position;

  private Lexer(String sql) {
    this.sql = sql;
    this.next = TOKEN.matcher(sql);
  }

  static List<Token> read(String sql) {
    return new Lexer(sql).until("");
  }

  private List<Token> until(String closing) {
    List<Token> tokens = new ArrayList<>();
    while (position < sql.length()) {
      if (!next.region(position, sql.length()).lookingAt()) {
        throw syntaxError("Unexpected " + sql.charAt(position), position);
      }
      position = next.end();
      if (next.group("blank") != null) {
        continue;
      }
      Token token = token();
      if (token.is(")", "]")) {
        if (!token.is(closing)) {
          throw syntaxError("Unexpected " + token.text(), next.start());
        }
        return tokens;
      }
      tokens.add(
          token.is("(", "[")
              ? new Token(Kind.GROUP, token.text(), until(token.is("(") ? ")" : "]"))
              : token);
    }
    if (!closing.isEmpty()) {
      throw syntaxError("Expected " + closing, position);
    }
    return tokens;
  }

  private Token token() {
    for (Kind kind : PLAIN) {
      if (next.group(kind.name()) != null) {
        return new Token(kind, next.group(kind.name()), List.of());
      }
    }
    String prefix = Token.fold(next.group("prefix"));
    String text = next.group("quoted");
    Kind literal = prefix.contains("B") ? Kind.BYTES : Kind.STRING;
    return new Token(
        next.group("quote").equals("`") ? Kind.QUOTED_NAME : literal,
        prefix.contains("R") ? text : unescape(text),
        List.of());
  }

  private String unescape(String text) {
    return ESCAPE
        .matcher(text)
        .replaceAll(
            escape -> {
              String plain = escape.group(3);
              if (plain == null) {
                return Matcher.quoteReplacement(
                    Character.toString(Integer.parseInt(escape.group().substring(2), 16)));
              }
              int known = "nrt\\'\"`?".indexOf(plain);
              if (known < 0) {
                throw syntaxError("Illegal escape sequence \\" + plain, next.start());
              }
              return Matcher.quoteReplacement("\n\r\t\\'\"`?".substring(known, known + 1));
            });
  }

  private ApiError syntaxError(String what, int at) {
    long line = sql.substring(0, at).chars().filter(c -> c == '\n').count() + 1;
    int column = at - sql.lastIndexOf('\n', at - 1);
    return ApiError.invalidQuery("Syntax error: %s at [%d:%d]".formatted(what, line, column));
  }
}
