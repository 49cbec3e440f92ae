package dev.baton.ledger.money;

import dev.baton.ledger.Db;

/** Compares the staged earnings with those booked. What was booked never changes. */
final class Differences {
  private static final String UNMATCHED =
      """
      CREATE TEMP TABLE unmatched ON COMMIT DROP AS
      SELECT o.*, e.key IS NULL AS new FROM offered o LEFT JOIN earnings e USING (key)
      WHERE (e.partner, e.payee, e.currency, e.amount, e.earned_at)
            IS DISTINCT FROM (?, o.payee, ?, o.amount, o.earned_at)
      """;

  /** Another partner's key is agreed once this source no longer gives it. */
  private static final String AGREED =
      """
      DELETE FROM differences d WHERE partner = ? AND NOT accepted AND key IN (
        SELECT d.key FROM differences d LEFT JOIN offered o USING (key) LEFT JOIN unmatched u USING (key)
        WHERE partner = ? AND NOT accepted AND u.key IS NULL AND (o.key IS NOT NULL OR booked_at IS NULL))
      """;

  private static final String CHANGED =
      """
      INSERT INTO differences
      SELECT me, key, CASE WHEN e.partner = me THEN e.payee ELSE u.payee END,
        CASE WHEN e.partner <> me THEN 'an earning''s key is booked for the partner ' || e.partner
             ELSE 'a booked earning has changed its ' || concat_ws(' and ',
               CASE WHEN e.payee <> u.payee THEN 'payee' END,
               CASE WHEN e.amount <> u.amount THEN 'amount' END,
               CASE WHEN e.currency <> ? THEN 'currency' END,
               CASE WHEN e.earned_at <> u.earned_at THEN 'time' END) END,
        CASE WHEN e.partner = me THEN e.earned_at END, u.payee, u.amount, u.earned_at
      FROM unmatched u JOIN earnings e USING (key), CAST(? AS text) me WHERE NOT new
      """;

  /** A key that the source has moved to an earlier time leaves the window by that time. */
  private static final String VANISHED =
      """
      INSERT INTO differences
      SELECT e.partner, e.key, e.payee, 'a booked earning is no longer in the source', e.earned_at
      FROM earnings e WHERE partner = ? AND earned_at > ? AND earned_at < ?
        AND NOT EXISTS (SELECT FROM offered o WHERE o.key = e.key)
        AND NOT EXISTS (SELECT FROM differences d WHERE (d.partner, d.key) = (e.partner, e.key) AND offered_at <= ?)
      """;

  private static final String UNLESS_KNOWN =
      """
      ON CONFLICT (partner, key) DO UPDATE
      SET (payee, reason, offered_payee, offered_amount, offered_at, accepted) =
          (excluded.payee, excluded.reason, excluded.offered_payee, excluded.offered_amount, excluded.offered_at, false)
      WHERE (differences.offered_payee, differences.offered_amount, differences.offered_at)
            IS DISTINCT FROM (excluded.offered_payee, excluded.offered_amount, excluded.offered_at)
      """;

  private Differences() {}

  /** Leaves the table {@code unmatched}, and returns how many differences are new. */
  static int find(Db db, Terms terms, Window window) {
    String partner = terms.partner();
    db.sql(UNMATCHED, partner, terms.currency()).update();
    db.sql("ANALYZE unmatched (payee, new)").update();
    int changed = db.sql(CHANGED + UNLESS_KNOWN, terms.currency(), partner).update();
    // Nothing probes the ledger by key from here on. Its statistics know nothing of the latest
    // days,
    // so the planner expects one row, and would scan a temporary table for each of a million.
    db.sql("SET LOCAL enable_nestloop = off").update();
    db.sql(AGREED, partner, partner).update();
    return changed
        + db.sql(
                VANISHED + UNLESS_KNOWN,
                partner,
                window.watchedFrom(),
                terms.run().asOf(),
                window.watchedFrom())
            .update();
  }
}
