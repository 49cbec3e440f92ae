package dev.baton.definitions.spec;

import java.util.List;

/**
 * Copies a Spanner database into BigQuery.
 *
 * @param include tables to copy; empty means all
 * @param exclude tables, or {@code table.column}s, to leave out
 * @param publish whether each table also gets a view under a stable name
 */
public record ExportSpec(
    String database,
    List<String> include,
    List<String> exclude,
    Priority priority,
    boolean dataBoost,
    boolean publish)
    implements JobSpec {
  /** How the reads rank against the database's live traffic. */
  public enum Priority {
    LOW,
    MEDIUM,
    HIGH
  }
}
