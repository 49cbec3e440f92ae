package dev.baton.activities.export;

import com.google.cloud.spanner.ResultSet;
import com.google.cloud.spanner.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** A database's tables and columns, from one query that both dialects take. */
final class Catalog {
  static final Statement QUERY =
      Statement.of(
          """
          SELECT t.table_type, c.table_schema, c.table_name,
            c.column_name, c.spanner_type, c.spanner_state,
            (SELECT option_value FROM information_schema.database_options
             WHERE option_name = 'database_dialect') AS dialect
          FROM information_schema.columns AS c
          JOIN information_schema.tables AS t
            ON t.table_schema = c.table_schema AND t.table_name = c.table_name
          ORDER BY c.table_schema, c.table_name, c.ordinal_position""");

  private static final Set<String> SYSTEM =
      Set.of("information_schema", "spanner_sys", "pg_catalog");

  private Catalog() {}

  static List<SourceTable> read(ResultSet rows) {
    var tables = new LinkedHashMap<List<String>, SourceTable>();
    while (rows.next()) {
      String schema = rows.getString(1);
      if (!rows.getString(0).equals("BASE TABLE")
          || SYSTEM.contains(schema.toLowerCase(Locale.ROOT))) {
        continue;
      }
      boolean postgres = text(rows, 6).equals("POSTGRESQL");
      SourceTable table =
          tables.computeIfAbsent(
              List.of(postgres && schema.equals("public") ? "" : schema, rows.getString(2)),
              name ->
                  new SourceTable(
                      postgres, name.get(0), name.get(1), new ArrayList<>(), new ArrayList<>()));
      boolean searchIndex = text(rows, 4).matches("(?i)(ARRAY<|spanner\\.)?TOKENLIST(>|\\[])?");
      boolean backfilling = text(rows, 5).equals("WRITE_ONLY");
      (searchIndex || backfilling ? table.unreadable() : table.columns()).add(rows.getString(3));
    }
    return List.copyOf(tables.values());
  }

  private static String text(ResultSet rows, int column) {
    return rows.isNull(column) ? "" : rows.getString(column);
  }
}
