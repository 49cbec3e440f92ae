package dev.baton.definitions;

import dev.baton.definitions.spec.Names;
import dev.baton.definitions.spec.SqlFile;
import dev.baton.definitions.spec.SqlToken;
import dev.baton.definitions.spec.Template;
import dev.baton.definitions.yaml.Report;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** What can be known about a query without BigQuery. */
final class SqlRules {
  private static final Set<String> QUERY_STARTS =
      Set.of("select", "with", "from", "graph", "(", "@");
  private static final List<String> PARAMETERS =
      SqlFile.PARAMETERS.stream().map(name -> "@" + name).toList();
  private static final String USE_PARAMETERS =
      "A query has the parameters " + String.join(" and ", PARAMETERS) + ".";
  private static final String NO_SETTINGS = "A ${setting} is not filled in SQL. " + USE_PARAMETERS;

  private SqlRules() {}

  /** Returns the tables that the query names. */
  static List<SqlToken> check(SqlFile file, Report report) {
    List<SqlToken> code = file.tokens().stream().filter(SqlToken::isCode).toList();
    checkStatement(code, report);
    List<SqlToken> tables = new ArrayList<>();
    for (SqlToken token : code) {
      String fault =
          switch (token.type()) {
            case PLACE -> runValue(token.name());
            case STRING -> inString(token.text());
            case PARAMETER -> parameter(token.text());
            case BRACES, QUOTED_NAME -> braces(token.text());
            case UNCLOSED -> "A comment, string or quoted name starts here and is never closed.";
            default -> "";
          };
      if (!fault.isEmpty()) {
        report.fault(token.line(), fault);
      } else if (token.type() == SqlToken.Type.PLACE) {
        tables.add(token);
      }
    }
    return tables;
  }

  private static void checkStatement(List<SqlToken> code, Report report) {
    if (code.stream().allMatch(SqlToken::isSemicolon)) {
      report.fault(1, "The file is empty of SQL. It must hold one query.");
      return;
    }
    SqlToken first = code.get(0);
    if (!QUERY_STARTS.contains(first.text().toLowerCase(Locale.ROOT))
        && first.type() != SqlToken.Type.UNCLOSED) {
      report.fault(
          first.line(),
          "The file must hold one query, which starts with SELECT or WITH, not "
              + Names.quote(first.text())
              + ". Baton creates the table.");
    }
    code.stream()
        .dropWhile(token -> !token.isSemicolon())
        .filter(token -> !token.isSemicolon())
        .findFirst()
        .ifPresent(
            second ->
                report.fault(
                    second.line(),
                    "A second statement starts here. Keep one query to a file: use WITH, or another job."));
  }

  private static String runValue(String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    if (!Template.RUN_VALUES.contains(lower)) {
      return "";
    }
    return "{{ %s }} is not filled in SQL. %s"
        .formatted(
            name,
            SqlFile.PARAMETERS.contains(lower)
                ? "Write @" + lower + ", without quotes."
                : USE_PARAMETERS);
  }

  /** Other tools fill these in. Here they would stay text, and the table would be quietly wrong. */
  private static String inString(String literal) {
    List<Template.Part> parts = new Template(literal).parts();
    for (Template.Part part : parts) {
      if (part instanceof Template.Value value && !runValue(value.name()).isEmpty()) {
        return runValue(value.name());
      }
      if (part instanceof Template.Setting setting
          && literal.length() == setting.name().length() + "'${}'".length()) {
        return NO_SETTINGS;
      }
    }
    return "";
  }

  private static String parameter(String name) {
    if (PARAMETERS.contains(name.toLowerCase(Locale.ROOT))) {
      return "";
    }
    return Names.quote(name)
        + " is not a parameter. "
        + Names.suggest(name, PARAMETERS, USE_PARAMETERS);
  }

  private static String braces(String text) {
    if (text.contains("${")) {
      return NO_SETTINGS;
    }
    return text.contains("{{")
        ? "{{ must open a whole table's name, as in {{ job }} or {{ database.table }}."
        : "";
  }
}
