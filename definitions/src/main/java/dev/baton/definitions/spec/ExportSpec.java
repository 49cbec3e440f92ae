package dev.baton.definitions.spec;

import java.util.List;
import java.util.Locale;

/** Copies a Spanner database into BigQuery. */
public record ExportSpec(
    @Key(
            value = "The database's name in the worker's settings.",
            required = true,
            form = Form.DATABASE)
        String database,
    @Key(value = "The tables to copy. Without it, all are copied.", form = Form.SOURCE_TABLE)
        List<String> include,
    @Key(value = "Tables, or table.columns, to leave out.", form = Form.SOURCE_TABLE_OR_COLUMN)
        List<String> exclude,
    @Key(value = "How the reads rank against the database's live traffic.", byDefault = "low")
        Priority priority,
    @Key(value = "Whether to read with Spanner's Data Boost.", byDefault = "false")
        boolean dataBoost,
    @Key(value = "Whether each table also gets a view under a stable name.", byDefault = "true")
        boolean publish)
    implements JobSpec {
  /** How the reads rank against the database's live traffic. */
  public enum Priority {
    LOW,
    MEDIUM,
    HIGH
  }

  /** Whether the lists let through a table, given as {@code table} or {@code schema.table}. */
  public boolean copies(String table) {
    return (include.isEmpty() || lists(include, table)) && !lists(exclude, table);
  }

  /** Whether another export of this database would move one of its views. */
  public boolean sharesViewsWith(ExportSpec other) {
    return publish
        && other.publish
        && ((include.isEmpty() && other.include.isEmpty())
            || include.stream().anyMatch(other::copies)
            || other.include.stream().anyMatch(this::copies));
  }

  @Override
  public void check(Review review) {
    if (review.given("include") && include.isEmpty()) {
      review.fault("is empty. Name the tables to copy, or remove the key to copy all.", "include");
    }
    for (String table : include) {
      if (lists(exclude, table)) {
        review.fault(
            "has " + Names.quote(table) + ", which is in include too. Remove one.",
            "exclude",
            table);
      }
    }
  }

  private static boolean lists(List<String> tables, String table) {
    return tables.stream().map(ExportSpec::plain).anyMatch(plain(table)::equals);
  }

  /** PostgreSQL's default schema may be written or left out. */
  private static String plain(String table) {
    String lower = table.toLowerCase(Locale.ROOT);
    return lower.startsWith("public.") ? lower.substring("public.".length()) : lower;
  }
}
