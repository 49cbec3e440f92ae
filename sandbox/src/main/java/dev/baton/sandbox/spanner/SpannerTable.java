package dev.baton.sandbox.spanner;

import com.google.protobuf.Value;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A table whose every change takes effect at a given instant, in whatever order the changes are
 * made. A value is null, the usual Java value for its type, or that value's text (base64 for
 * bytes); an array is a List.
 */
public final class SpannerTable {
  private static final Value[] DELETED = {};

  private final String name;
  private final boolean postgres;
  private final List<Column> columns = new ArrayList<>();
  private final Map<List<Value>, NavigableMap<Instant, Value[]>> rows = new LinkedHashMap<>();
  private List<Integer> key = List.of(0);
  private volatile int partitions = 3;

  SpannerTable(String name, boolean postgres) {
    this.name = name;
    this.postgres = postgres;
  }

  /** Sets the primary key, before any row is added. It is the first column unless set. */
  public synchronized SpannerTable key(String... names) {
    key = Arrays.stream(names).map(this::position).toList();
    return this;
  }

  /** Sets how many partitions share the rows. There is an empty one besides, unless it is 0. */
  public SpannerTable partitions(int count) {
    partitions = count;
    return this;
  }

  /** Adds {@code "name TYPE"}. With {@code WRITE_ONLY} at its end, it is still being backfilled. */
  public synchronized SpannerTable addColumn(Instant at, String definition) {
    columns.add(Column.parse(definition, postgres, at));
    return this;
  }

  public synchronized SpannerTable dropColumn(Instant at, String column) {
    int position = position(column);
    columns.set(position, columns.get(position).droppedAt(at));
    return this;
  }

  public synchronized void drop(Instant at) {
    columns.replaceAll(column -> column.to().isAfter(at) ? column.droppedAt(at) : column);
  }

  /** Writes a whole row: one value for each column that exists at that instant. */
  public synchronized SpannerTable upsert(Instant at, @Nullable Object... values) {
    var existing =
        IntStream.range(0, columns.size()).filter(i -> columns.get(i).existsAt(at)).boxed();
    Value[] row = row(existing.toList(), values);
    versions(row).put(at, row);
    return this;
  }

  public synchronized SpannerTable delete(Instant at, @Nullable Object... keyValues) {
    versions(row(key, keyValues)).put(at, DELETED);
    return this;
  }

  private Value[] row(List<Integer> positions, @Nullable Object[] values) {
    if (values.length != positions.size()) {
      throw new IllegalArgumentException(
          "%s takes %d values here, not %d.".formatted(name, positions.size(), values.length));
    }
    var row = new Value[columns.size()];
    for (int i = 0; i < values.length; i++) {
      Column column = columns.get(positions.get(i));
      try {
        row[positions.get(i)] = ColumnType.wire(column.type(), values[i]);
      } catch (RuntimeException e) {
        throw new IllegalArgumentException(
            "%s.%s takes a value of type %s.".formatted(name, column.name(), column.ddlType()), e);
      }
    }
    return row;
  }

  private NavigableMap<Instant, Value[]> versions(Value[] row) {
    return rows.computeIfAbsent(key.stream().map(i -> row[i]).toList(), k -> new TreeMap<>());
  }

  private int position(String column) {
    int position = columns.stream().map(Column::name).toList().lastIndexOf(column);
    if (position < 0) {
      throw new IllegalArgumentException(name + " has no column " + column + ".");
    }
    return position;
  }

  String name() {
    return name;
  }

  int partitionCount() {
    return partitions;
  }

  synchronized List<Column> columnsAt(Instant at) {
    return columns.stream().filter(column -> column.existsAt(at)).toList();
  }

  /** The rows at that instant whose number, counted in order of first writing, is wanted. */
  synchronized List<Value[]> rowsAt(Instant at, List<Column> selected, IntPredicate wanted) {
    int[] positions = selected.stream().mapToInt(columns::indexOf).toArray();
    var found = new ArrayList<Value[]>();
    int number = 0;
    for (var versions : rows.values()) {
      var version = wanted.test(number++) ? versions.floorEntry(at) : null;
      if (version != null && version.getValue().length > 0) {
        Value[] stored = version.getValue();
        var row = new Value[positions.length];
        for (int i = 0; i < row.length; i++) {
          Value value = positions[i] < stored.length ? stored[positions[i]] : null;
          row[i] = ColumnType.wire(selected.get(i).type(), value);
        }
        found.add(row);
      }
    }
    return found;
  }
}
