package dev.baton.ledger.money;

import com.google.common.collect.ObjectArrays;
import dev.baton.ledger.Db;
import java.util.Collection;

/**
 * Gives back the money of payouts that failed, and takes it back from those that prove paid after
 * all. Call it, with the partner locked, after anything that may change a payout's state. It
 * compares sums, so the order and the number of calls do not matter.
 */
public final class Credits {
  private static final String RECONCILE =
      """
      INSERT INTO credits (source, number, partner, payee, currency, amount, held_for, at)
      SELECT reference, given.count + 1, partner, payee, currency, owed - given.sum,
             CASE WHEN state IN ('REFUSED', 'RETURNED') THEN fingerprint END, ?
      FROM (SELECT *, CASE WHEN state IN ('VOIDED', 'REFUSED', 'RETURNED') THEN amount ELSE 0 END AS owed
            FROM payout_states WHERE %s) p,
           LATERAL (SELECT count(*), coalesce(sum(amount), 0) AS sum FROM credits WHERE source = reference) given
      WHERE owed <> given.sum
      """;

  /** A payout that was paid after all is no reason to hold its payee. */
  private static final String LIFT_HOLDS =
      """
      UPDATE credits SET held_for = NULL FROM payout_states
      WHERE source = reference AND held_for IS NOT NULL AND state NOT IN ('REFUSED', 'RETURNED') AND %s
      """;

  private final Db db;

  Credits(Db db) {
    this.db = db;
  }

  /** Returns the number of payouts whose money moved. */
  public int reconcile(PaymentFile file) {
    return reconcileWhere("reference BETWEEN ? AND ?", file.firstReference(), file.lastReference());
  }

  /** Returns the number of payouts whose money moved. */
  public int reconcile(Collection<String> references) {
    return reconcileWhere("reference = ANY (?)", references);
  }

  int reconcileWhere(String condition, Object... parameters) {
    db.sql(LIFT_HOLDS.formatted(condition), parameters).update();
    return db.sql(RECONCILE.formatted(condition), ObjectArrays.concat(db.now(), parameters))
        .update();
  }
}
