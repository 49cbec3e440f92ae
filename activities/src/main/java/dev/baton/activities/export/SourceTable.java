package dev.baton.activities.export;

import static java.util.stream.Collectors.joining;

import java.util.List;

/**
 * A Spanner table at the run's instant.
 *
 * @param schema empty for the default schema, in either dialect
 * @param columns those that can be read, in the table's order
 * @param unreadable those that hold no data to copy, but that an exclude may still name
 */
record SourceTable(
    boolean postgres, String schema, String table, List<String> columns, List<String> unreadable) {

  /** As a pipeline writes it: {@code table} or {@code schema.table}. */
  String name() {
    return schema.isEmpty() ? table : schema + "." + table;
  }

  SourceTable withColumns(List<String> selected) {
    return new SourceTable(postgres, schema, table, selected, unreadable);
  }

  /** The alias is needed: in GoogleSQL a bare column named as its table means the whole row. */
  String select() {
    return "SELECT %s FROM %s AS t"
        .formatted(
            columns.stream().map(column -> "t." + quote(column)).collect(joining(", ")),
            schema.isEmpty() ? quote(table) : quote(schema) + "." + quote(table));
  }

  private String quote(String name) {
    return postgres
        ? '"' + name.replace("\"", "\"\"") + '"'
        : '`' + name.replaceAll("[\\\\`]", "\\\\$0") + '`';
  }
}
