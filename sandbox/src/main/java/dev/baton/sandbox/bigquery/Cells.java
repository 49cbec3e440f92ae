package dev.baton.sandbox.bigquery;

import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import org.duckdb.DuckDBAppender;
import org.jspecify.annotations.Nullable;

/** Hands a value to the method that DuckDB's appender has for its type. */
final class Cells {
  private Cells() {}

  static void append(DuckDBAppender row, @Nullable Object value) throws SQLException {
    if (value == null) {
      row.appendNull();
    } else if (value instanceof String text) {
      row.append(text);
    } else if (value instanceof Long number) {
      row.append(number);
    } else if (value instanceof Double number) {
      row.append(number);
    } else if (value instanceof BigDecimal number) {
      row.append(number);
    } else if (value instanceof Boolean truth) {
      row.append(truth);
    } else if (value instanceof byte[] bytes) {
      row.append(bytes);
    } else if (value instanceof LocalDate date) {
      row.append(date);
    } else if (value instanceof OffsetDateTime time) {
      row.append(time);
    } else if (value instanceof List<?> elements) {
      row.append(elements);
    } else {
      row.beginStruct();
      for (Object field : ((Map<?, ?>) value).values()) {
        append(row, field);
      }
      row.endStruct();
    }
  }
}
