package dev.baton.ledger.money;

import dev.baton.ledger.Db;
import dev.baton.ledger.money.Batch.Payout;
import dev.baton.ledger.money.Batch.Range;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.jdbc.core.RowMapper;

/**
 * Compiled payouts on their way into files, which take them in order. Hold the partner while
 * reading: a compile replaces whatever is in no file. The streams use cursors, and may be nested.
 */
public final class Batches {
  private static final int ROWS_PER_FETCH = 10_000;

  private final Db db;

  Batches(Db db) {
    this.db = db;
  }

  /**
   * The payouts that are in no file yet: a whole batch, or the rest of one that is partly filed.
   */
  public Optional<Range> unfiled(String partner) {
    return open(partner).stream().findFirst();
  }

  /** All of the latest shadow batch, if the last compile was in shadow and made payouts. */
  public Optional<Range> shadow(String partner) {
    return db.sql("SELECT * FROM shadow_batches WHERE partner = ?", partner)
        .query((row, n) -> batch(row, true))
        .optional()
        .map(batch -> new Range(batch, 1, batch.payouts(), batch.total()));
  }

  /** The range, cut into the longest runs of payouts that keep within a count and a total. */
  public List<Range> split(Range range, long maxCount, long maxTotal) {
    if (range.count() <= maxCount && range.total() <= maxTotal) {
      return List.of(range);
    }
    return stream(
        range,
        "SELECT amount FROM %s WHERE reference BETWEEN ? AND ? ORDER BY reference"
            .formatted(payoutsOf(range)),
        (row, n) -> row.getLong("amount"),
        amounts -> {
          Stream.Builder<Range> runs = Stream.builder();
          int first = range.first();
          long total = 0;
          for (int ordinal = first; amounts.hasNext(); ordinal++) {
            long amount = amounts.next();
            if (ordinal > first && (ordinal - first == maxCount || amount > maxTotal - total)) {
              runs.add(new Range(range.batch(), first, ordinal - 1, total));
              first = ordinal;
              total = 0;
            }
            total += amount;
          }
          return runs.add(new Range(range.batch(), first, range.last(), total)).build().toList();
        });
  }

  /** Streams the payouts in order. */
  public <T> T payouts(Range range, Function<Iterator<Payout>, T> reader) {
    return stream(
        range,
        """
        SELECT reference, ordinal, payee, amount, details, fingerprint FROM %s
        WHERE reference BETWEEN ? AND ? ORDER BY reference
        """
            .formatted(payoutsOf(range)),
        (row, n) ->
            new Payout(
                row.getString("reference"),
                row.getInt("ordinal"),
                row.getString("payee"),
                row.getLong("amount"),
                row.getString("details"),
                row.getString("fingerprint")),
        reader);
  }

  /**
   * Deletes the payouts that are in no file, and reopens their earnings and credits. Their batch
   * stays as it was recorded.
   *
   * @return how many there were
   */
  public int takeApart(String partner) {
    int payouts = 0;
    for (Range range : open(partner)) {
      for (String statement :
          List.of(
              "UPDATE earnings SET payout = NULL WHERE payout BETWEEN ? AND ?",
              "UPDATE credits SET payout = NULL WHERE payout BETWEEN ? AND ?",
              "DELETE FROM payouts WHERE reference BETWEEN ? AND ?")) {
        db.sql(statement, range.firstReference(), range.lastReference()).update();
      }
      payouts += range.count();
    }
    db.sql("UPDATE batches SET superseded = true WHERE partner = ? AND NOT superseded", partner)
        .update();
    return payouts;
  }

  private List<Range> open(String partner) {
    return db.sql(
            """
            SELECT b.*, rest.* FROM batches b,
              LATERAL (SELECT coalesce(max(last_reference), b.id) AS filed FROM files WHERE batch = b.id) f,
              LATERAL (SELECT min(ordinal) AS first, max(ordinal) AS last, sum(amount) AS owed FROM payouts
                       WHERE reference > filed AND reference <= b.id || ?) rest
            WHERE partner = ? AND NOT superseded AND first IS NOT NULL ORDER BY as_of
            """,
            String.valueOf(References.MOST_IN_A_BATCH),
            partner)
        .query(
            (row, n) ->
                new Range(
                    batch(row, false),
                    row.getInt("first"),
                    row.getInt("last"),
                    row.getLong("owed")))
        .list();
  }

  private <R, T> T stream(
      Range range, String sql, RowMapper<R> mapper, Function<Iterator<R>, T> reader) {
    // Outside a transaction the driver would read every row at once.
    return db.transaction(
        () -> {
          try (Stream<R> rows =
              db
                  .sql(sql, range.firstReference(), range.lastReference())
                  .withFetchSize(ROWS_PER_FETCH)
                  .query(mapper)
                  .stream()) {
            return reader.apply(rows.iterator());
          }
        });
  }

  private static String payoutsOf(Range range) {
    return range.batch().shadow() ? "shadow_payouts" : "payouts";
  }

  private static Batch batch(ResultSet row, boolean shadow) throws SQLException {
    return new Batch(
        row.getString("id"),
        row.getString("partner"),
        row.getString("run_id"),
        Objects.requireNonNull(Db.instant(row, "as_of")),
        row.getObject("business_date", LocalDate.class),
        row.getString("currency"),
        row.getInt("payouts"),
        row.getLong("total"),
        Objects.requireNonNull(Db.instant(row, "compiled_at")),
        shadow);
  }
}
