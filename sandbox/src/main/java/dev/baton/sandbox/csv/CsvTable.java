package dev.baton.sandbox.csv;

import static java.util.stream.Collectors.joining;

import dev.baton.sandbox.csv.CsvLines.Line;
import dev.baton.sandbox.spanner.SpannerDatabase;
import dev.baton.sandbox.spanner.SpannerTable;
import dev.baton.workflows.Refusal;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One CSV file as a table. */
record CsvTable(String name, List<CsvColumn> columns, List<List<@Nullable Object>> rows) {
  private static final Instant ALWAYS = Instant.parse("0001-01-01T00:00:00Z");

  /** No heading can give this name. */
  private static final String ROW_NUMBER = "\\row";

  static CsvTable read(String name, Path file) {
    List<Line> lines = CsvLines.read(file);
    if (lines.isEmpty()) {
      throw new Refusal(file + " is empty. Its first line must name the columns.");
    }
    Line header = lines.get(0);
    List<Line> body = lines.subList(1, lines.size());
    int width = filled(header);
    for (Line line : body) {
      if (line.cells().size() < width || filled(line) > width) {
        throw new Refusal(
            ("%1$s: the number of values is %3$d here and %2$d in the header. The first line must be the"
                    + " header, and a value that holds the separator must be in quotes.")
                .formatted(line.where(), width, line.cells().size()));
      }
    }
    List<CsvColumn> columns = columns(header, body, width);
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (Line line : body) {
      List<@Nullable Object> row = new ArrayList<>();
      for (int i = 0; i < width; i++) {
        row.add(columns.get(i).read(line.cells().get(i), line.where()));
      }
      rows.add(row);
    }
    return new CsvTable(name, columns, rows);
  }

  /** Spreadsheets leave empty cells after the last column. */
  private static int filled(Line line) {
    int width = line.cells().size();
    while (text(line, width - 1).isBlank()) {
      width--;
    }
    return width;
  }

  private static String text(Line line, int column) {
    return Objects.requireNonNullElse(line.cells().get(column), "");
  }

  private static List<CsvColumn> columns(Line header, List<Line> body, int width) {
    List<CsvColumn> columns = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (int i = 0; i < width; i++) {
      int position = i;
      List<String> values =
          body.stream().map(line -> text(line, position)).filter(text -> !text.isEmpty()).toList();
      CsvColumn column = CsvColumn.of(text(header, i), values, header.where());
      if (!names.add(column.name().toLowerCase(Locale.ROOT))) {
        throw new Refusal(
            "%s: two columns are named %s. Rename one.".formatted(header.where(), column.name()));
      }
      columns.add(column);
    }
    return columns;
  }

  /** A file has no key, so its rows are kept apart by a column that is dropped at once. */
  void writeTo(SpannerDatabase database) {
    SpannerTable table = database.createTable(ALWAYS, name, ROW_NUMBER + " INT64");
    columns.forEach(each -> table.addColumn(ALWAYS, "`" + each.name() + "` " + each.typeName()));
    for (int number = 0; number < rows.size(); number++) {
      List<@Nullable Object> row = new ArrayList<>(rows.get(number));
      row.add(0, number);
      table.upsert(ALWAYS, row.toArray());
    }
    table.dropColumn(ALWAYS.plusSeconds(1), ROW_NUMBER);
  }

  String describe() {
    return "%s: %d %s of %s"
        .formatted(
            name,
            rows.size(),
            rows.size() == 1 ? "row" : "rows",
            columns.stream()
                .map(each -> each.name() + ":" + each.typeName())
                .collect(joining(", ")));
  }
}
