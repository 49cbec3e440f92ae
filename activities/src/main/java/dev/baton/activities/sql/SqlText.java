package dev.baton.activities.sql;

import dev.baton.activities.bigquery.Names;
import dev.baton.definitions.spec.SqlFile;
import dev.baton.definitions.spec.Template;
import java.util.Locale;
import java.util.function.UnaryOperator;

/** The text that a job sends to BigQuery and shows to people. */
public final class SqlText {
  private SqlText() {}

  /** The file's query with each {@code {{ name }}} as the path that {@code tables} gives for it. */
  public static String fill(SqlFile file, UnaryOperator<String> tables) {
    StringBuilder sql = new StringBuilder();
    for (Template.Part part : file.parts()) {
      if (part instanceof Template.Value table) {
        sql.append(Names.quote(tables.apply(table.name())));
      } else {
        sql.append(((Template.Text) part).text());
      }
    }
    return sql.toString();
  }

  static String rows(long count) {
    return String.format(Locale.ROOT, count == 1 ? "%,d row" : "%,d rows", count);
  }
}
