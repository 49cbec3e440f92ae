package dev.baton.ledger.money;

import dev.baton.ledger.Db;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Who is held, and why. */
public final class Holds {
  private final Db db;

  Holds(Db db) {
    this.db = db;
  }

  /**
   * One reason for which a payee is held.
   *
   * @param subject the earning's key or the payout's reference that it is about
   */
  public record Hold(String partner, String payee, String reason, @Nullable String subject) {}

  /** A reason, with the number of payees that it holds and the first few of them. */
  public record Cause(String reason, long payees, List<String> first) {
    @Override
    public String toString() {
      long more = payees - first.size();
      return "%s (%s%s)"
          .formatted(reason, String.join(", ", first), more > 0 ? " and " + more + " more" : "");
    }
  }

  /** The payees who are held, and all that they are owed. */
  public record Held(long payees, BigInteger total) {}

  public Held of(String partner) {
    return db.sql(
            """
            SELECT count(*) AS payees, coalesce(sum(amount), 0) AS total FROM (
              SELECT sum(amount) AS amount
              FROM (SELECT partner, payee, 0 AS amount, true AS held FROM holds
                    UNION ALL SELECT partner, payee, amount, false FROM open_money) parts
              WHERE partner = ? AND EXISTS (SELECT FROM holds WHERE partner = ?)
              GROUP BY payee HAVING bool_or(held)) payees
            """,
            partner,
            partner)
        .query((row, n) -> new Held(row.getLong("payees"), Balance.sum(row, "total")))
        .single();
  }

  /** The commonest first. */
  public List<Cause> causes(String partner) {
    return causes(db, "SELECT payee, reason FROM holds WHERE partner = ?", partner);
  }

  /** The holds of one partner or all, on one payee or all. */
  public List<Hold> list(@Nullable String partner, @Nullable String payee) {
    return db.sql(
            """
            SELECT * FROM holds WHERE partner = coalesce(?, partner) AND payee = coalesce(?, payee)
            ORDER BY partner, payee, reason, subject
            """,
            partner,
            payee)
        .query(
            (row, n) ->
                new Hold(
                    row.getString("partner"),
                    row.getString("payee"),
                    row.getString("reason"),
                    row.getString("subject")))
        .list();
  }

  /** Whether a booked key that has changed or vanished still holds anyone. */
  public boolean anyDifference(String partner) {
    return db.sql(
            "SELECT EXISTS (SELECT FROM differences WHERE partner = ? AND NOT accepted)", partner)
        .query(Boolean.class)
        .single();
  }

  static List<Cause> causes(Db db, String holds, Object... parameters) {
    return db.sql(
            """
            SELECT reason, count(DISTINCT payee) AS payees, (array_agg(DISTINCT payee))[1:3] AS first
            FROM (%s) h GROUP BY reason ORDER BY payees DESC, reason
            """
                .formatted(holds),
            parameters)
        .query(
            (row, n) ->
                new Cause(row.getString("reason"), row.getLong("payees"), Db.texts(row, "first")))
        .list();
  }
}
