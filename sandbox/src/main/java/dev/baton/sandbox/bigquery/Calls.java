package dev.baton.sandbox.bigquery;

import dev.baton.sandbox.bigquery.Translator.Piece;
import java.util.ArrayList;
import java.util.List;

/** Function calls: those with a syntax of their own here, the rest through {@link Functions}. */
final class Calls {
  private Calls() {}

  static Piece translate(List<Token> tokens, int at, Translator translator) {
    String name = Token.fold(tokens.get(at).text());
    List<Token> inside = tokens.get(at + 1).inside();
    boolean windowed = Token.at(tokens, at + 2).is("OVER") && at + 3 < tokens.size();
    int next = windowed ? at + 4 : at + 2;
    String over = windowed ? " OVER " + translator.translate(tokens.subList(at + 3, next)) : "";
    String sql =
        switch (name) {
          case "CAST", "SAFE_CAST" -> cast(name, inside, translator);
          case "STRUCT" -> struct(inside, translator);
          case "EXTRACT" -> extract(inside, translator);
          case "ARRAY_AGG", "STRING_AGG" -> gather(name, inside, over, translator);
          case "CONCAT" -> "(" + String.join(" || ", each(inside, "(%s)", translator)) + ")";
          case "GREATEST", "LEAST" ->
              "(CASE WHEN %s THEN NULL ELSE %s(%s) END)"
                  .formatted(
                      String.join(" OR ", each(inside, "(%s) IS NULL", translator)),
                      name,
                      translator.translate(inside));
          default -> Functions.call(name, inside, over, translator);
        };
    return new Piece(sql, next);
  }

  private static List<String> each(List<Token> arguments, String form, Translator translator) {
    return Token.split(arguments, ",").stream()
        .map(argument -> form.formatted(translator.translate(argument)))
        .toList();
  }

  private static String cast(String name, List<Token> inside, Translator translator) {
    int as = Token.find(inside, 0, "AS");
    if (as != inside.size() - 2) {
      throw ApiError.unsupported(name + " with a format, or to a type that has parameters");
    }
    String value = translator.translate(inside.subList(0, as));
    String type = Columns.duckType(Token.fold(inside.get(as + 1).text()));
    boolean safe = name.equals("SAFE_CAST");
    return switch (type) {
      case "BIGINT" -> (safe ? "safe_int64(" : "to_int64(") + value + ")";
      case "BOOLEAN" -> (safe ? "safe_bool(" : "to_bool(") + value + ")";
      case "VARCHAR" -> "to_string(" + value + ")";
      case "BLOB" -> "encode(" + value + ")";
      default -> (safe ? "TRY_CAST(" : "CAST(") + value + " AS " + type + ")";
    };
  }

  private static String struct(List<Token> inside, Translator translator) {
    List<String> fields = new ArrayList<>();
    for (List<Token> field : Token.split(inside, ",")) {
      Token last = Token.at(field, field.size() - 1);
      String name = last.isName() ? last.text() : "_field_" + (fields.size() + 1);
      String value = translator.translate(field.subList(0, Token.find(field, 0, "AS")));
      fields.add(Duck.name(name) + " := " + value);
    }
    return "struct_pack(" + String.join(", ", fields) + ")";
  }

  private static String extract(List<Token> inside, Translator translator) {
    int from = Token.find(inside, 0, "FROM");
    int zone = Token.find(inside, from, "AT");
    List<List<Token>> arguments = new ArrayList<>(List.of(inside.subList(0, from)));
    if (from < zone) {
      arguments.add(inside.subList(from + 1, zone));
    }
    if (zone + 3 < inside.size()) {
      arguments.add(inside.subList(zone + 3, inside.size()));
    }
    return Functions.fill("EXTRACT", arguments, "", translator);
  }

  /** An aggregate with {@code [DISTINCT] value [IGNORE NULLS] [ORDER BY ...] [LIMIT n]}. */
  private static String gather(String name, List<Token> inside, String over, Translator to) {
    int nulls = Token.find(inside, 0, "IGNORE", "RESPECT", "ORDER", "LIMIT");
    int order = Token.find(inside, 0, "ORDER", "LIMIT");
    int limit = Token.find(inside, 0, "LIMIT");
    if (limit < inside.size() && name.equals("STRING_AGG")) {
      throw ApiError.unsupported("STRING_AGG with LIMIT");
    }
    String sql =
        "%s(%s %s)"
            .formatted(
                name,
                to.translate(inside.subList(0, nulls)),
                to.translate(inside.subList(order, limit)));
    if (Token.at(inside, nulls).is("IGNORE")) {
      int value = inside.get(0).is("DISTINCT") ? 1 : 0;
      sql += " FILTER (WHERE (" + to.translate(inside.subList(value, nulls)) + ") IS NOT NULL)";
    }
    return limit == inside.size()
        ? sql + over
        : "list_slice(%s, 1, %s)"
            .formatted(sql + over, to.translate(inside.subList(limit + 1, inside.size())));
  }
}
