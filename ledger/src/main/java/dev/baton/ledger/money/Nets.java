package dev.baton.ledger.money;

import dev.baton.ledger.Db;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Each payee's net amount and what becomes of it, in the temporary table {@code nets}. */
public final class Nets {
  /** Sums are numeric, so none can overflow. Only a payee who is due a payout has an ordinal. */
  private static final String NET =
      """
      CREATE TEMP TABLE nets ON COMMIT DROP AS
      WITH parts AS (
        SELECT payee, amount, NULL AS details, NULL AS fingerprint, NULL AS fault, NULL::boolean AS held FROM (%s) owed
        UNION ALL SELECT payee, NULL, details, fingerprint, fault, NULL FROM described
        UNION ALL SELECT payee, NULL, NULL, NULL, NULL, held FROM barred),
      sums AS (
        SELECT payee, sum(amount) AS amount, min(details) AS details, min(fingerprint) AS fingerprint,
               bool_or(held) AS held, sum(amount) >= ? AS enough,
               CASE WHEN min(details) IS NULL THEN coalesce(min(fault), 'the payees query has no row for them')
                    WHEN min(details) <> max(details) OR min(fault) IS NOT NULL
                      THEN 'the payees query has several rows for them, which differ'
                    WHEN sum(amount) > ? THEN 'the amount is more than the bank''s format can carry' END AS fault
        FROM parts GROUP BY payee HAVING sum(amount) IS NOT NULL),
      judged AS (SELECT *, enough AND fault IS NULL AND held IS NULL AS due FROM sums)
      SELECT payee, amount, details, fingerprint, CASE WHEN enough THEN fault END AS fault,
             held IS TRUE OR (enough AND fault IS NOT NULL) AS held,
             CASE WHEN due THEN count(*) FILTER (WHERE due) OVER (ORDER BY payee ROWS UNBOUNDED PRECEDING) END AS ordinal
      FROM judged
      """;

  /** {@link References#of} in SQL, for a batch's id as the parameter. NULL without an ordinal. */
  static final String REFERENCE = "(? || lpad(ordinal::text, 7, '0'))";

  private final Db db;
  private final Terms terms;

  Nets(Db db, Terms terms) {
    this.db = db;
    this.terms = terms;
    db.sql("CREATE TEMP TABLE barred (payee text COLLATE \"C\", held boolean) ON COMMIT DROP")
        .update();
  }

  /** The payouts that are due, and the numbers of payees who get none. */
  public record Totals(long payouts, BigInteger total, long held, long carried) {}

  /**
   * Nets what is owed. Fill {@code barred} first, with those held and those paid today.
   *
   * @param owed a query for payees and amounts
   */
  Totals net(String owed, @Nullable Object... parameters) {
    db.sql(NET.formatted(owed), parameters)
        .param(Math.max(1, terms.minimum()))
        .param(terms.maximum())
        .update();
    db.sql("ANALYZE nets (payee, ordinal, fault)").update();
    return db.sql(
            """
            SELECT count(ordinal) AS payouts, coalesce(sum(amount) FILTER (WHERE ordinal > 0), 0) AS total,
                   count(*) FILTER (WHERE held) AS held,
                   count(*) FILTER (WHERE ordinal IS NULL AND NOT held AND amount <> 0) AS carried
            FROM nets
            """)
        .query(
            (row, n) ->
                new Totals(
                    row.getLong("payouts"),
                    Balance.sum(row, "total"),
                    row.getLong("held"),
                    row.getLong("carried")))
        .single();
  }

  /** Twelve characters that change with any payout's payee, amount or details. */
  String digest() {
    return db.sql(
            """
            SELECT left(encode(sha256(string_agg(
              sha256(convert_to(row(payee, amount, details)::text, 'UTF8')), '' ORDER BY ordinal)), 'hex'), 12)
            FROM nets WHERE ordinal > 0
            """)
        .query(String.class)
        .single();
  }

  /** Writes the batch and its payouts, unless there are none. */
  void write(String batch, Totals totals) {
    if (totals.payouts() == 0) {
      return;
    }
    String prefix = terms.shadow() ? "shadow_" : "";
    db.sql(
            "INSERT INTO %sbatches VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)".formatted(prefix),
            batch,
            terms.partner(),
            terms.run().id(),
            terms.run().asOf(),
            terms.run().businessDate(),
            terms.currency(),
            totals.payouts(),
            totals.total().longValueExact(),
            db.now())
        .update();
    db.sql(
            """
            INSERT INTO %spayouts (reference, batch, ordinal, partner, payee, currency, business_date, amount, details, fingerprint)
            SELECT %s, ?, ordinal, ?, payee, ?, ?, amount, details, fingerprint FROM nets WHERE ordinal > 0
            """
                .formatted(prefix, REFERENCE),
            batch,
            batch,
            terms.partner(),
            terms.currency(),
            terms.run().businessDate())
        .update();
  }
}
