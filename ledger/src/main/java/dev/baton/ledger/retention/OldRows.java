package dev.baton.ledger.retention;

import dev.baton.ledger.Db;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The old rows of one table, a pipeline's day at a time. */
public final class OldRows {
  private static final int MAX_ROWS = 5_000;
  private static final int MAX_BYTES = 16 << 20;

  private final Db db;
  private final Shelf shelf;
  private final Instant before;
  private final String from;
  private final String ofDay;
  private final String key;

  public OldRows(Db db, Shelf shelf, Instant before) {
    this.db = db;
    this.shelf = shelf;
    this.before = before;
    from =
        " FROM %s t LEFT JOIN runs r ON r.id = t.run_id WHERE %s"
            .formatted(shelf.table(), shelf.old);
    ofDay = from + " AND %s = ? AND %s = ?".formatted(shelf.pipeline, shelf.day);
    key = "jsonb_build_array(" + shelf.key + ")::text";
  }

  /** What the archive files rows under. */
  public record Day(String pipeline, LocalDate date) {}

  /** A row, with all its columns as one line of JSON. */
  public record Row(String key, @Nullable String run, String json) {}

  public List<Day> days() {
    return db.sql(
            "SELECT DISTINCT " + shelf.pipeline + ", " + shelf.day + from + " ORDER BY 2, 1",
            before)
        .query((row, n) -> new Day(row.getString(1), row.getObject(2, LocalDate.class)))
        .list();
  }

  /** A batch of the day's rows, which is the same batch until it is deleted. */
  public List<Row> next(Day day) {
    return db.sql(
            """
            SELECT key, run_id, json FROM (
              SELECT *, sum(octet_length(json)) OVER (ORDER BY key) - octet_length(json) AS start
              FROM (SELECT %s AS key, t.run_id, to_jsonb(t)::text AS json %s ORDER BY %s LIMIT ?) first) sized
            WHERE start < ? ORDER BY key
            """
                .formatted(key, ofDay, shelf.key),
            before,
            day.pipeline(),
            day.date(),
            MAX_ROWS,
            MAX_BYTES)
        .query((row, n) -> new Row(row.getString(1), row.getString(2), row.getString(3)))
        .list();
  }

  /** Deletes those of the rows whose run has not been opened again, and returns their number. */
  public int delete(Day day, List<Row> rows) {
    return db.transaction(
        () -> {
          Old.hold(db, rows.stream().map(Row::run).filter(Objects::nonNull).distinct().toList());
          return db.sql(
                  "DELETE FROM %s WHERE ctid = ANY (ARRAY (SELECT t.ctid %s AND %s IN (SELECT unnest(?))))"
                      .formatted(shelf.table(), ofDay, key),
                  before,
                  day.pipeline(),
                  day.date(),
                  rows.stream().map(Row::key).toList())
              .update();
        });
  }
}
