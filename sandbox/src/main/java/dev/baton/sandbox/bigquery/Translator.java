package dev.baton.sandbox.bigquery;

import static java.util.stream.Collectors.joining;

import dev.baton.sandbox.bigquery.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Rewrites GoogleSQL's tokens as DuckDB's SQL, looking only at each token's neighbours. */
final class Translator {
  /** The SQL for some tokens, and the index of the token after them. */
  record Piece(String sql, int next) {}

  private final Map<String, String> parameters;
  private final boolean numeric;

  /**
   * @param numeric whether the statement may hold a NUMERIC value
   */
  Translator(Map<String, String> parameters, boolean numeric) {
    this.parameters = parameters;
    this.numeric = numeric;
  }

  String translate(List<Token> written) {
    List<Token> tokens = Clauses.rewrite(written);
    List<String> out = new ArrayList<>();
    for (int i = 0; i < tokens.size(); ) {
      Piece piece = suffixed(tokens, piece(tokens, i));
      out.add(piece.sql());
      i = piece.next();
    }
    return String.join(" ", out);
  }

  /** The operator for a division, as setup.sql defines it. */
  String dividedBy() {
    return numeric ? "%" : "/";
  }

  /** Adds the fields and subscripts that follow a value. */
  private Piece suffixed(List<Token> tokens, Piece value) {
    Token last = tokens.get(value.next() - 1);
    Token next = Token.at(tokens, value.next());
    if (next.is(".")) {
      Token field = Token.at(tokens, value.next() + 1);
      if (field.equals(Token.NONE) || Token.at(tokens, value.next() + 2).is("(")) {
        throw ApiError.unsupported(last.text() + "." + field.text());
      }
      String name = field.is("*") ? "*" : Duck.name(field.text());
      return suffixed(tokens, new Piece(value.sql() + "." + name, value.next() + 2));
    }
    if (next.is("[") && (last.isName() || last.kind() == Kind.GROUP)) {
      return suffixed(tokens, new Piece(subscript(value.sql(), next.inside()), value.next() + 1));
    }
    return value;
  }

  private String subscript(String array, List<Token> index) {
    Token how = Token.at(index, 0);
    boolean named = how.is("OFFSET", "SAFE_OFFSET", "ORDINAL", "SAFE_ORDINAL") && index.size() == 2;
    return "%s(%s, (%s) + %d)"
        .formatted(
            named && how.is("SAFE_OFFSET", "SAFE_ORDINAL") ? "safe_element" : "element",
            array,
            translate(named ? index.get(1).inside() : index),
            named && how.is("ORDINAL", "SAFE_ORDINAL") ? 0 : 1);
  }

  private Piece piece(List<Token> tokens, int i) {
    Token token = tokens.get(i);
    Token before = Token.at(tokens, i - 1);
    Token after = Token.at(tokens, i + 1);
    if (token.kind() == Kind.WORD) {
      return word(tokens, i);
    }
    String sql =
        switch (token.kind()) {
          case GROUP -> token.text() + translate(token.inside()) + (token.is("(") ? ")" : "]");
          case QUOTED_NAME -> {
            if (after.is("(")) {
              throw ApiError.unsupported("the function " + token.text());
            }
            yield Duck.path(token.text());
          }
          case STRING -> Duck.text(token.text()) + (before.is("LIKE") ? " ESCAPE '\\'" : "");
          case BYTES ->
              token
                  .text()
                  .chars()
                  .mapToObj("\\x%02X"::formatted)
                  .collect(joining("", "'", "'::BLOB"));
          case PARAMETER -> parameter(token.text());
          case FLOAT -> floating(before, token, after);
          // DuckDB's integer literals have 32 bits, which a product soon passes.
          case INTEGER -> token.text() + (after.is("*", "<<") ? "::BIGINT" : "");
          default -> token.is("/") ? dividedBy() : token.text();
        };
    return new Piece(sql, i + 1);
  }

  private Piece word(List<Token> tokens, int i) {
    Token word = tokens.get(i);
    Token before = Token.at(tokens, i - 1);
    Token after = Token.at(tokens, i + 1);
    boolean keyword = Words.isKeyword(before, word, after);
    if (word.is("EXCEPT", "REPLACE") && after.is("(") && Clauses.followsStar(tokens, i)) {
      return new Piece(word.is("EXCEPT") ? "EXCLUDE" : "REPLACE", i + 1);
    }
    if (word.is("UNNEST") && after.is("(")) {
      return Unnest.translate(tokens, i, this);
    }
    if (word.is("INTERVAL")) {
      return interval(tokens, i);
    }
    if (word.is("CURRENT_DATE", "CURRENT_TIMESTAMP", "CURRENT_DATETIME", "CURRENT_TIME")) {
      throw ApiError.unsupported(
          word.text() + ", which differs from run to run: use @as_of or @business_date");
    }
    if (after.is("(")
        && (!keyword || word.is("IF", "CAST", "EXTRACT", "LEFT", "RIGHT", "STRUCT", "ARRAY"))) {
      return Calls.translate(tokens, i, this);
    }
    if (word.is("ARRAY", "STRUCT") && !after.is("[")) {
      throw ApiError.unsupported(word.text() + " with a type, or after SELECT AS");
    }
    if (!keyword && after.kind() == Kind.STRING) {
      String type = Columns.duckType(Token.fold(word.text()));
      return new Piece("CAST(" + Duck.text(after.text()) + " AS " + type + ")", i + 2);
    }
    return new Piece(keyword ? word.text() : Duck.name(word.text()), i + 1);
  }

  private Piece interval(List<Token> tokens, int i) {
    int unit =
        Token.find(
            tokens,
            i + 2,
            "MICROSECOND MILLISECOND SECOND MINUTE HOUR DAY WEEK MONTH QUARTER YEAR".split(" "));
    if (unit >= tokens.size() || tokens.get(i + 1).kind() == Kind.STRING) {
      throw ApiError.unsupported("an INTERVAL other than a number and one unit");
    }
    String amount = translate(tokens.subList(i + 1, unit));
    return new Piece("(INTERVAL (" + amount + ") " + tokens.get(unit).text() + ")", unit + 1);
  }

  /** BigQuery types 0.1 by what it is combined with, which the tokens do not show. */
  private String floating(Token before, Token number, Token after) {
    String[] arithmetic = {"+", "-", "*", "/"};
    if (numeric && (before.is(arithmetic) || after.is(arithmetic))) {
      throw ApiError.unsupported(
          "arithmetic on %1$s in a query with NUMERIC values: write NUMERIC '%1$s' or CAST(%1$s AS FLOAT64)"
              .formatted(number.text()));
    }
    return number.text() + "::DOUBLE";
  }

  private String parameter(String name) {
    String value = parameters.get(Token.fold(name));
    if (value == null) {
      throw ApiError.invalidQuery("Query parameter '" + name + "' not found");
    }
    return value;
  }
}
