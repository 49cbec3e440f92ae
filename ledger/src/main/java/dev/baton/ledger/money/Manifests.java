package dev.baton.ledger.money;

import dev.baton.ledger.Db;
import dev.baton.workflows.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.Function;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;
import org.springframework.dao.DuplicateKeyException;

/** What a file pays, as CSV from which a restored ledger is rebuilt. It goes by COPY both ways. */
public final class Manifests {
  /** One object of a manifest. They are kept for good, so its name and columns never change. */
  public enum Part {
    BATCH(
        "batches",
        "id, partner, run_id, as_of, business_date, currency, payouts, total, compiled_at"),
    PAYOUTS("payouts", "reference, ordinal, payee, amount, details, fingerprint"),
    EARNINGS("earnings", "payout, key, payee, amount, earned_at"),
    CREDITS("credits", "payout, source, number, payee, amount, at");

    private final String table;
    private final String columns;

    Part(String table, String columns) {
      this.table = table;
      this.columns = columns;
    }

    public String object() {
      return table + ".csv";
    }
  }

  private static final String CSV = " (FORMAT csv, HEADER)";

  private static final String PAYOUTS =
      """
      INSERT INTO payouts (reference, batch, ordinal, partner, payee, currency, business_date, amount, details, fingerprint)
      SELECT reference, id, ordinal, partner, payee, currency, business_date, amount, details, fingerprint
      FROM listed_payouts, listed_batches
      """;

  /** What was paid overrules what is only booked, but never what is in another payout. */
  private static final String EARNINGS =
      """
      INSERT INTO earnings (key, partner, payee, currency, amount, earned_at, payout)
      SELECT key, partner, payee, currency, amount, earned_at, payout FROM listed_earnings, listed_batches
      ON CONFLICT (key) DO UPDATE SET (partner, payee, currency, amount, earned_at, payout) =
        (excluded.partner, excluded.payee, excluded.currency, excluded.amount, excluded.earned_at, excluded.payout)
      WHERE earnings.payout IS NULL
      """;

  private static final String CREDITS =
      """
      INSERT INTO credits (source, number, partner, payee, currency, amount, payout, at)
      SELECT source, (SELECT count(*) FROM credits c WHERE c.source = l.source)
                     + row_number() OVER (PARTITION BY source ORDER BY number),
             partner, payee, currency, amount, payout, at
      FROM listed_credits l, listed_batches
      """;

  private final Db db;

  Manifests(Db db) {
    this.db = db;
  }

  /** Writes one part for the payouts of a file. */
  public void write(Batch.Range range, Part part, OutputStream out) {
    // COPY takes no parameters. Ids and references are Baton's own, all capitals and digits.
    String within =
        " BETWEEN '%s' AND '%s'".formatted(range.firstReference(), range.lastReference());
    String rows =
        switch (part) {
          case BATCH -> "id = '" + range.batch().id() + "'";
          case PAYOUTS -> "reference" + within;
          case EARNINGS, CREDITS -> "payout" + within;
        };
    String select = "SELECT %s FROM %s WHERE %s".formatted(part.columns, part.table, rows);
    copy(
        connection -> {
          try {
            return api(connection).copyOut("COPY (" + select + ") TO STDOUT" + CSV, out);
          } catch (IOException | RuntimeException e) {
            // The driver may leave the rest of the rows unread, for the connection's next user.
            connection.abort(Runnable::run);
            throw e;
          }
        });
  }

  /** Puts back a file's batch, payouts, earnings and credits. The partner must be locked. */
  public void restore(PaymentFile file, Function<Part, InputStream> parts) {
    new Batches(db).takeApart(file.partner());
    load(Part.BATCH, parts);
    load(Part.PAYOUTS, parts);
    load(Part.CREDITS, parts);
    long earnings = load(Part.EARNINGS, parts);
    db.sql(
            "INSERT INTO batches (%s, superseded) SELECT *, true FROM listed_batches ON CONFLICT DO NOTHING"
                .formatted(Part.BATCH.columns))
        .update();
    try {
      db.sql(PAYOUTS).update();
    } catch (DuplicateKeyException e) {
      throw clash(file, "a payee who has another payout that day");
    }
    if (db.sql(EARNINGS).update() != earnings) {
      throw clash(file, "an earning that is in another payout");
    }
    // The replay may have grouped these credits otherwise. What is still owed is worked out anew.
    String taken = " IN (SELECT source FROM listed_credits)";
    db.sql("DELETE FROM credits WHERE payout IS NULL AND source" + taken).update();
    db.sql(CREDITS).update();
    new Credits(db).reconcileWhere("reference" + taken);
  }

  private long load(Part part, Function<Part, InputStream> parts) {
    String table = "listed_" + part.table;
    db.sql(
            "CREATE TEMP TABLE %s ON COMMIT DROP AS SELECT %s FROM %s WITH NO DATA"
                .formatted(table, part.columns, part.table))
        .update();
    long rows =
        copy(
            connection -> {
              try (InputStream in = parts.apply(part)) {
                return api(connection).copyIn("COPY " + table + " FROM STDIN" + CSV, in);
              }
            });
    db.sql("ANALYZE " + table).update();
    return rows;
  }

  private interface Transfer {
    long with(Connection connection) throws SQLException, IOException;
  }

  private long copy(Transfer transfer) {
    return db.onConnection(
        connection -> {
          try {
            return transfer.with(connection);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  private static CopyManager api(Connection connection) throws SQLException {
    return connection.unwrap(PGConnection.class).getCopyAPI();
  }

  private static Refusal clash(PaymentFile file, String what) {
    return new Refusal(
        ("%s pays %s in this ledger. Import the other partners first. If that does not help, two"
                + " ledgers have been paying: stop all workers but those of one.")
            .formatted(file.id(), what));
  }
}
