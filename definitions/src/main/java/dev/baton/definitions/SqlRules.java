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
import java.util.stream.Stream;

/** What can be known about a query without BigQuery. */
final class SqlRules {
  private static final Set<String> QUERY_STARTS =
      Set.of("select", "with", "from", "graph", "(", "@");

  private final List<String> parameters;
  private final String useParameters;
  private final String noSettings;

  /** For a query that has these parameters besides those of every query. */
  SqlRules(List<String> own) {
    parameters =
        Stream.concat(SqlFile.PARAMETERS.stream(), own.stream()).map(name -> "@" + name).toList();
    int last = parameters.size() - 1;
    useParameters =
        "%s query has the parameters %s and %s."
            .formatted(
                own.isEmpty() ? "A" : "This",
                String.join(", ", parameters.subList(0, last)),
                parameters.get(last));
    noSettings = "A ${setting} is not filled in SQL. " + useParameters;
  }

  /** Returns the tables that the query names. */
  List<SqlToken> check(SqlFile file, Report report) {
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

  private String runValue(String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    if (!Template.RUN_VALUES.contains(lower)) {
      return "";
    }
    return "{{ %s }} is not filled in SQL. %s"
        .formatted(
            name,
            SqlFile.PARAMETERS.contains(lower)
                ? "Write @" + lower + ", without quotes."
                : useParameters);
  }

  /** Other tools fill these in. Here they would stay text, and the table would be quietly wrong. */
  private String inString(String literal) {
    List<Template.Part> parts = new Template(literal).parts();
    for (Template.Part part : parts) {
      if (part instanceof Template.Value value && !runValue(value.name()).isEmpty()) {
        return runValue(value.name());
      }
      if (part instanceof Template.Setting setting
          && literal.length() == setting.name().length() + "'${}'".length()) {
        return noSettings;
      }
    }
    return "";
  }

  private String parameter(String name) {
    if (parameters.contains(name.toLowerCase(Locale.ROOT))) {
      return "";
    }
    return Names.quote(name)
        + " is not a parameter. "
        + Names.suggest(name, parameters, useParameters);
  }

  private String braces(String text) {
    if (text.contains("${")) {
      return noSettings;
    }
    return text.contains("{{")
        ? "{{ must open a whole table's name, as in {{ job }} or {{ database.table }}."
        : "";
  }
}
