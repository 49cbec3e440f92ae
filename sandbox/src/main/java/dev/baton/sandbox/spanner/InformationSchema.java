package dev.baton.sandbox.spanner;

import com.google.cloud.spanner.Dialect;
import com.google.protobuf.Value;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The one query of the schema that the stand-in answers: every column of every table and view. */
final class InformationSchema {
  private static final List<String> FIELDS =
      List.of(
          "t.table_type",
          "c.table_schema",
          "c.table_name",
          "c.column_name",
          "c.spanner_type",
          "c.spanner_state");
  private static final String START =
      "SELECT "
          + String.join(", ", FIELDS)
          + ", (SELECT option_value FROM information_schema.database_options";

  static final List<Column> COLUMNS =
      Stream.concat(FIELDS.stream().map(field -> field.substring(2)), Stream.of("dialect"))
          .map(name -> Column.parse(name + " STRING", false, Instant.MIN))
          .toList();

  private InformationSchema() {}

  static boolean answers(String sql) {
    return sql.replaceAll("\\s+", " ").startsWith(START);
  }

  static List<Value[]> rows(SpannerDatabase database, Instant at) {
    String unnamed = database.dialect == Dialect.POSTGRESQL ? "public" : "";
    String dialect = database.dialect.name();
    var rows = new ArrayList<Value[]>();
    // Things that a reader of the schema must pass over.
    rows.add(row("VIEW", unnamed, "a_view", "id", "INT64", "COMMITTED", dialect));
    rows.add(row("BASE TABLE", "SPANNER_SYS", "A_STATISTIC", "ID", "INT64", "COMMITTED", dialect));
    for (SpannerTable table : database.tables) {
      int dot = table.name().indexOf('.');
      String schema = dot < 0 ? unnamed : table.name().substring(0, dot);
      String name = table.name().substring(dot + 1);
      for (Column column : table.columnsAt(at)) {
        String state = column.writeOnly() ? "WRITE_ONLY" : "COMMITTED";
        rows.add(row("BASE TABLE", schema, name, column.name(), column.ddlType(), state, dialect));
      }
    }
    return rows;
  }

  private static Value[] row(String... texts) {
    return Stream.of(texts).map(ColumnType::string).toArray(Value[]::new);
  }
}
