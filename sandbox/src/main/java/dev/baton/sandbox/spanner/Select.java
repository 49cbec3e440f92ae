package dev.baton.sandbox.spanner;

import com.google.cloud.spanner.Dialect;
import com.google.common.base.Splitter;
import com.google.spanner.v1.TypeCode;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import java.time.Instant;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;

/** {@code SELECT t.column, ... FROM table AS t}, with every name quoted as the dialect requires. */
record Select(SpannerTable table, List<Column> columns) {
  private static final Pattern SHAPE = Pattern.compile("SELECT t\\.(.+) FROM (.+) AS t");

  static Select parse(SpannerDatabase database, String sql, Instant at) {
    var shape = SHAPE.matcher(sql);
    if (!shape.matches()) {
      throw invalid("The Spanner stand-in does not serve this statement: " + sql);
    }
    boolean postgres = database.dialect == Dialect.POSTGRESQL;
    BiPredicate<String, String> same = postgres ? String::equals : String::equalsIgnoreCase;
    String name =
        String.join(".", names(shape.group(2), ".", postgres)).replaceFirst("^public\\.", "");
    SpannerTable table =
        database.tables.stream()
            .filter(each -> same.test(each.name(), name) && !each.columnsAt(at).isEmpty())
            .findFirst()
            .orElseThrow(() -> invalid("Table not found: " + name));
    List<Column> readable =
        table.columnsAt(at).stream()
            .filter(c -> !c.writeOnly() && c.type().getCode() != TypeCode.TYPE_CODE_UNSPECIFIED)
            .toList();
    return new Select(
        table,
        names(shape.group(1), ", t.", postgres).stream()
            .map(
                column ->
                    readable.stream()
                        .filter(each -> same.test(each.name(), column))
                        .findFirst()
                        .orElseThrow(() -> invalid("Unrecognized name: " + column)))
            .toList());
  }

  private static List<String> names(String text, String separator, boolean postgres) {
    String quote = postgres ? "\"" : "`";
    if (!text.startsWith(quote) || !text.endsWith(quote)) {
      throw invalid("Syntax error: expected names in " + quote + " but got " + text);
    }
    return Splitter.on(quote + separator + quote)
        .splitToStream(text.substring(1, text.length() - 1))
        .map(name -> postgres ? name.replace("\"\"", "\"") : name.replaceAll("\\\\(.)", "$1"))
        .toList();
  }

  static StatusRuntimeException invalid(String message) {
    return Status.INVALID_ARGUMENT.withDescription(message).asRuntimeException();
  }
}
