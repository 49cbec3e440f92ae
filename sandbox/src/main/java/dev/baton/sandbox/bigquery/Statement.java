package dev.baton.sandbox.bigquery;

import com.google.api.services.bigquery.model.Table;
import com.google.api.services.bigquery.model.TableFieldSchema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One GoogleSQL statement, made ready for DuckDB.
 *
 * @param sql for a view, its query
 * @param target the view or table that it changes, as {@code dataset.table}; else empty
 * @param reads the tables that it names
 */
record Statement(
    Kind kind, String sql, String target, Map<String, String> labels, List<Table> reads) {
  /** The statements that the sandbox runs. */
  enum Kind {
    SELECT,
    VIEW,
    MERGE
  }

  private static final int VIEW_NAME = 4;

  /** The parameters are DuckDB's SQL for each value, by upper-case name. */
  static Statement of(String googleSql, Map<String, String> parameters, Tables tables) {
    List<List<Token>> statements = Token.split(Lexer.read(googleSql), ";");
    if (statements.size() != 1) {
      throw ApiError.invalid("A job takes exactly one statement, not a script");
    }
    List<Token> tokens = statements.get(0);
    Token first = Token.at(tokens, 0);
    if (first.is("SELECT", "WITH", "(")) {
      return translate(Kind.SELECT, tokens, "", Map.of(), parameters, tables);
    }
    if (first.is("MERGE")) {
      String target = name(Token.at(tokens, 2).text());
      return translate(Kind.MERGE, tokens, target, Map.of(), parameters, tables);
    }
    int as = Token.find(tokens, 0, "AS");
    if (!Token.source(tokens).startsWith("CREATE OR REPLACE VIEW ") || as == tokens.size()) {
      throw ApiError.unsupported("a statement that starts with " + first.text());
    }
    if (Token.flat(tokens).anyMatch(token -> token.kind() == Token.Kind.PARAMETER)) {
      throw ApiError.invalidQuery("Query parameters cannot be used inside SQL view bodies");
    }
    return translate(
        Kind.VIEW,
        tokens.subList(as + 1, tokens.size()),
        name(tokens.get(VIEW_NAME).text()),
        labels(tokens.subList(VIEW_NAME + 1, as)),
        Map.of(),
        tables);
  }

  private static Statement translate(
      Kind kind,
      List<Token> tokens,
      String target,
      Map<String, String> labels,
      Map<String, String> parameters,
      Tables tables) {
    List<Table> reads = reads(tokens, tables).distinct().toList();
    Set<String> words =
        Token.flat(tokens).map(token -> Token.fold(token.text())).collect(Collectors.toSet());
    boolean numeric =
        words.contains("NUMERIC")
            || words.contains("DECIMAL")
            || reads.stream().anyMatch(table -> namesNumeric(table.getSchema().getFields(), words));
    String sql = new Translator(parameters, numeric).translate(tokens);
    return new Statement(kind, sql, target, labels, reads);
  }

  private static Stream<Table> reads(List<Token> tokens, Tables tables) {
    Stream.Builder<Table> found = Stream.builder();
    for (int i = 0; i < tokens.size(); i++) {
      Token token = tokens.get(i);
      if (token.kind() == Token.Kind.QUOTED_NAME && token.text().matches(".+\\..+\\..+")) {
        found.add(tables.get(name(token.text())));
      } else if (token.kind() == Token.Kind.QUOTED_NAME) {
        tables.find(token.text()).ifPresent(found);
      }
      if (Token.at(tokens, i + 1).is(".")) {
        tables.find(token.text() + "." + Token.at(tokens, i + 2).text()).ifPresent(found);
      }
      reads(token.inside(), tables).forEach(found);
    }
    return found.build();
  }

  private static boolean namesNumeric(List<TableFieldSchema> columns, Set<String> words) {
    return columns.stream()
        .filter(column -> words.contains(Token.fold(column.getName())))
        .anyMatch(column -> Columns.duckType(column).contains(Columns.NUMERIC));
  }

  /** The pairs of strings in {@code OPTIONS (labels = [...])}. */
  private static Map<String, String> labels(List<Token> options) {
    List<Token> strings =
        Token.flat(options).filter(token -> token.kind() == Token.Kind.STRING).toList();
    Map<String, String> labels = new HashMap<>();
    for (int i = 0; i + 1 < strings.size(); i += 2) {
      labels.put(strings.get(i).text(), strings.get(i + 1).text());
    }
    return labels;
  }

  private static String name(String path) {
    int dot = path.indexOf('.');
    Rules.require(dot > 0, "Name the table as `project.dataset.table`");
    Rules.project(path.substring(0, dot));
    return path.substring(dot + 1);
  }
}
