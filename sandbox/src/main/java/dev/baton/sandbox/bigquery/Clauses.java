package dev.baton.sandbox.bigquery;

import java.util.ArrayList;
import java.util.List;

/** The clauses that DuckDB would take, but read otherwise than BigQuery. */
final class Clauses {
  private static final String[] AFTER_GROUP_BY = {
    "HAVING", "QUALIFY", "WINDOW", "ORDER", "LIMIT", "UNION", "INTERSECT", "EXCEPT"
  };

  private Clauses() {}

  /** Looks at one level of brackets. */
  static List<Token> rewrite(List<Token> written) {
    List<Token> tokens = new ArrayList<>(written);
    List<List<Token>> selected = List.of();
    for (int i = 0; i < tokens.size(); i++) {
      Token token = tokens.get(i);
      Token after = Token.at(tokens, i + 1);
      if (token.is("SELECT")) {
        selected = Token.split(tokens.subList(i + 1, endOfSelectList(tokens, i)), ",");
      } else if (token.is("GROUP") && after.is("BY")) {
        groupByAliases(tokens, i + 2, selected);
      } else if (token.is("UNION", "INTERSECT", "EXCEPT")
          && !followsStar(tokens, i)
          && !after.is("ALL", "DISTINCT")) {
        throw ApiError.invalidQuery("Syntax error: Expected ALL or DISTINCT after " + token.text());
      } else if (token.is("TABLESAMPLE", "COLLATE", "NATURAL", "LATERAL")) {
        throw ApiError.unsupported(token.text());
      }
    }
    return tokens;
  }

  /** Whether the EXCEPT or REPLACE at {@code i} belongs to a {@code SELECT *}. */
  static boolean followsStar(List<Token> tokens, int i) {
    if (Token.at(tokens, i - 1).is("*")) {
      return Token.at(tokens, i - 2).is("SELECT", "DISTINCT", "ALL", ",", ".");
    }
    return Token.at(tokens, i - 2).is("EXCEPT") && followsStar(tokens, i - 2);
  }

  private static int endOfSelectList(List<Token> tokens, int select) {
    int end = Token.find(tokens, select, "FROM");
    while (end < tokens.size() && tokens.get(end - 1).is("DISTINCT")) {
      end = Token.find(tokens, end + 1, "FROM");
    }
    return end;
  }

  /** Of an alias and a column with one name, BigQuery groups by the first, DuckDB by the second. */
  private static void groupByAliases(List<Token> tokens, int from, List<List<Token>> selected) {
    int end = Token.find(tokens, from, AFTER_GROUP_BY);
    for (int i = from; i < end; i++) {
      Token key = tokens.get(i);
      if (key.is("(") && tokens.get(i - 1).is("ROLLUP", "CUBE", "SETS", "BY", ",")) {
        List<Token> keys = new ArrayList<>(key.inside());
        groupByAliases(keys, 0, selected);
        tokens.set(i, new Token(key.kind(), key.text(), keys));
      }
      boolean alone =
          (i == from || tokens.get(i - 1).is(",")) && (i + 1 == end || tokens.get(i + 1).is(","));
      if (alone && key.isName()) {
        for (List<Token> item : selected) {
          int alias = item.size() - 1;
          Token before = Token.at(item, alias - 1);
          if (Token.at(item, alias).text().equalsIgnoreCase(key.text())
              && (before.is("AS", "END", "(", "[") || before.isName())) {
            int start = item.get(0).is("DISTINCT", "ALL") ? 1 : 0;
            var value = List.copyOf(item.subList(start, before.is("AS") ? alias - 1 : alias));
            // A number alone would be taken for a position.
            if (value.size() > 1 || value.get(0).isName()) {
              tokens.set(i, new Token(Token.Kind.GROUP, "(", value));
            }
          }
        }
      }
    }
  }
}
