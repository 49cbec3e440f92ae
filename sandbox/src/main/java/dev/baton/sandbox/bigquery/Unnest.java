package dev.baton.sandbox.bigquery;

import dev.baton.sandbox.bigquery.Translator.Piece;
import java.util.List;

/** {@code UNNEST}, whose alias names a value in BigQuery and a table in DuckDB. */
final class Unnest {
  private Unnest() {}

  static Piece translate(List<Token> tokens, int at, Translator translator) {
    String array = translator.translate(tokens.get(at + 1).inside());
    Token before = Token.at(tokens, at - 1);
    if (before.is("IN")) {
      return new Piece("(SELECT unnest(" + array + "))", at + 2);
    }
    if (!before.is("FROM", "JOIN", ",")) {
      throw ApiError.invalidQuery("Syntax error: UNNEST is not a function");
    }
    Piece alias = alias(tokens, at + 2, "");
    String columns =
        alias.sql().isEmpty()
            ? "unnest(" + array + ", max_depth := 2)"
            : "unnest(" + array + ") AS " + Duck.name(alias.sql());
    int next = alias.next();
    if (Token.at(tokens, next).is("WITH") && Token.at(tokens, next + 1).is("OFFSET")) {
      Piece offset = alias(tokens, next + 2, "offset");
      columns += ", unnest(range(len(" + array + "))) AS " + Duck.name(offset.sql());
      next = offset.next();
    }
    boolean lacksCondition =
        before.is("JOIN")
            && !Token.at(tokens, at - 2).is("CROSS")
            && !Token.at(tokens, next).is("ON", "USING");
    return new Piece("(SELECT " + columns + ")" + (lacksCondition ? " ON TRUE" : ""), next);
  }

  private static Piece alias(List<Token> tokens, int at, String byDefault) {
    int name = Token.at(tokens, at).is("AS") ? at + 1 : at;
    return Token.at(tokens, name).isName()
        ? new Piece(tokens.get(name).text(), name + 1)
        : new Piece(byDefault, at);
  }
}
