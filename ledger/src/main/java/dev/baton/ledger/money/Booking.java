package dev.baton.ledger.money;

import dev.baton.ledger.Db;
import java.util.List;

/**
 * One compile's changes to the ledger. Making it works out the batch, and {@link #book} books it.
 * To book nothing, roll the transaction back.
 */
public final class Booking {
  private final Db db;
  private final Terms terms;
  private final Nets nets;
  private final int differences;
  private final Nets.Totals totals;

  Booking(Db db, Terms terms, Window window) {
    this.db = db;
    this.terms = terms;
    new Batches(db).takeApart(terms.partner());
    differences = Differences.find(db, terms, window);
    nets = new Nets(db, terms);
    barHeld();
    barPaidToday();
    totals =
        nets.net(
            """
            SELECT payee, amount FROM unmatched WHERE new
            UNION ALL SELECT payee, amount FROM open_money WHERE partner = ? AND currency = ?
            """,
            terms.partner(),
            terms.currency());
  }

  public Nets.Totals totals() {
    return totals;
  }

  /** How many booked keys have newly changed or vanished. */
  public int differences() {
    return differences;
  }

  /** Twelve characters that change with any payout's payee, amount or details. */
  public String digest() {
    return nets.digest();
  }

  /** Returns the number of new earnings. */
  public int book() {
    String batch = References.newBatch();
    String partner = terms.partner();
    nets.write(batch, totals);
    for (String table : List.of("earnings", "credits")) {
      db.sql(
              """
              UPDATE %s t SET payout = %s FROM nets
              WHERE t.partner = ? AND t.currency = ? AND t.payout IS NULL AND t.payee = nets.payee AND ordinal > 0
              """
                  .formatted(table, Nets.REFERENCE),
              batch,
              partner,
              terms.currency())
          .update();
    }
    db.sql(
            "INSERT INTO unpayable SELECT ?, payee, fault FROM nets WHERE fault IS NOT NULL",
            partner)
        .update();
    db.sql("DELETE FROM stopped_batches WHERE partner = ?", partner).update();
    ShadowBooking.forgetBatch(db, partner);
    // If another partner has just booked one of these keys this fails, and the retry finds that
    // out.
    return db.sql(
            """
            INSERT INTO earnings SELECT key, ?, payee, ?, u.amount, earned_at, %s
            FROM unmatched u JOIN nets USING (payee) WHERE new
            """
                .formatted(Nets.REFERENCE),
            partner,
            terms.currency(),
            batch)
        .update();
  }

  private void barHeld() {
    String partner = terms.partner();
    db.sql("DELETE FROM unpayable WHERE partner = ?", partner).update();
    db.sql(
            "UPDATE credits SET details_changed = false WHERE partner = ? AND payout IS NULL AND details_changed",
            partner)
        .update();
    db.sql(
            """
            UPDATE credits c SET details_changed = true FROM described d
            WHERE partner = ? AND payout IS NULL AND d.payee = c.payee AND fingerprint <> held_for
            """,
            partner)
        .update();
    db.sql("INSERT INTO barred SELECT payee, true FROM holds WHERE partner = ?", partner).update();
  }

  /** Through the day's batches, any partner's, so that old payouts are not read. */
  private void barPaidToday() {
    List<String> batches =
        db.sql(
                "SELECT id FROM batches WHERE business_date = ? AND currency = ?",
                terms.run().businessDate(),
                terms.currency())
            .query((row, n) -> row.getString("id"))
            .list();
    for (String batch : batches) {
      db.sql(
              "INSERT INTO barred SELECT payee, false FROM payouts WHERE reference BETWEEN ? AND ? AND NOT voided",
              batch,
              References.of(batch, References.MOST_IN_A_BATCH))
          .update();
    }
  }
}
