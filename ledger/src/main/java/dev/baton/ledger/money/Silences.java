package dev.baton.ledger.money;

import dev.baton.ledger.Db;
import java.time.Instant;
import java.util.List;
import java.util.Objects;

/** Delivered files of which the bank has said little or nothing. */
public final class Silences {
  private final Db db;

  Silences(Db db) {
    this.db = db;
  }

  /**
   * A delivered file that silence has not yet made paid.
   *
   * @param unread whether a file that came after it was first sent is set aside
   * @param unmatched whether such a file has an unmatched reply that may be about it
   */
  public record Quiet(
      PaymentFile file, Instant deliveredAt, boolean answered, boolean unread, boolean unmatched) {}

  /** With {@code answeredToo}, also those that the bank has acknowledged. */
  public List<Quiet> of(String partner, boolean answeredToo) {
    return db.sql(
            """
            SELECT *,
              EXISTS (SELECT FROM reply_files r JOIN arrivals a USING (object) WHERE r.partner = f.partner
                      AND r.state NOT IN ('APPLIED', 'DISMISSED') AND a.at >= f.built_at) AS unread,
              EXISTS (SELECT FROM unmatched u WHERE u.partner = f.partner
                      AND NOT dismissed AND why IS NOT NULL AND u.at >= f.built_at) AS unmatched
            FROM files f
            WHERE partner = ? AND state = 'DELIVERED' AND paid_by_silence IS NULL AND (? OR NOT answered)
            ORDER BY number
            """,
            partner,
            answeredToo)
        .query(
            (row, n) ->
                new Quiet(
                    PaymentFiles.read(row, n).file(),
                    Objects.requireNonNull(Db.instant(row, "delivered_at")),
                    row.getBoolean("answered"),
                    row.getBoolean("unread"),
                    row.getBoolean("unmatched")))
        .list();
  }

  /** Notes that every reply which the bank had written by then has been fetched. */
  public void heard(String partner, Instant until) {
    db.sql(
            "UPDATE partners SET heard_until = greatest(heard_until, ?) WHERE name = ?",
            until,
            partner)
        .update();
  }

  public Instant heardUntil(String partner) {
    return db.sql(
            "SELECT heard_until FROM partners WHERE name = ? AND heard_until IS NOT NULL", partner)
        .query((row, n) -> Objects.requireNonNull(Db.instant(row, "heard_until")))
        .optional()
        .orElse(Instant.EPOCH);
  }

  /** Its payouts count as paid, except those with a verdict of their own. No money moves. */
  public void paid(PaymentFile file) {
    db.sql("UPDATE files SET paid_by_silence = ? WHERE id = ?", db.now(), file.id()).update();
  }

  /** Whether money that the bank refused or returned still holds a payee. */
  public boolean anyFailureHeld(String partner) {
    return db.sql(
            "SELECT EXISTS (SELECT FROM credits WHERE partner = ? AND payout IS NULL AND held_for IS NOT NULL)",
            partner)
        .query(Boolean.class)
        .single();
  }
}
