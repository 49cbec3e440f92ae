package dev.baton.ledger.money;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import dev.baton.ledger.Db;
import dev.baton.ledger.Json;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.UnaryOperator;

/** Reads a payee's {@link Story} with each partner, in one snapshot. */
final class Stories {
  /** Each half has an index of its own. */
  private static final String PAYOUTS =
      "(SELECT * FROM payout_states WHERE payee = ? AND NOT voided"
          + " UNION ALL SELECT * FROM payout_states WHERE payee = ? AND voided)";

  private final Db db;
  private final String payee;
  private final int most;
  private final UnaryOperator<String> mask;

  Stories(Db db, String payee, int most, UnaryOperator<String> mask) {
    this.db = db;
    this.payee = payee;
    this.most = most;
    this.mask = mask;
  }

  List<Story> read() {
    return db.transaction(
        () -> {
          db.sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ").update();
          return db.sql(
                  """
                  SELECT partner, currency, sum(payouts) AS payouts FROM (
                    SELECT partner, currency, 1 AS payouts FROM %s p
                    UNION ALL SELECT partner, currency, 0 FROM open_money WHERE payee = ?
                    UNION ALL SELECT partner, currency, 0 FROM holds JOIN compiles USING (partner)
                              WHERE payee = ? AND NOT shadow) known
                  GROUP BY partner, currency ORDER BY partner, currency
                  """
                      .formatted(PAYOUTS),
                  payee,
                  payee,
                  payee,
                  payee)
              .query(
                  (row, n) ->
                      story(
                          row.getString("partner"),
                          row.getString("currency"),
                          row.getLong("payouts")))
              .list();
        });
  }

  private Story story(String partner, String currency, long payouts) {
    List<Story.Payout> latest =
        db.sql(
                """
                SELECT p.*, b.run_id, f.value_date, f.delivered_at,
                       p.state = 'PAID' AND 'PAID' IS DISTINCT FROM p.verdict AND 'PAID' IS DISTINCT FROM f.verdict AS silent
                FROM %s p JOIN batches b ON b.id = p.batch LEFT JOIN files f ON f.id = p.file
                WHERE p.partner = ? AND p.currency = ? ORDER BY b.as_of DESC, b.compiled_at DESC LIMIT ?
                """
                    .formatted(PAYOUTS),
                payee,
                payee,
                partner,
                currency,
                most)
            .query((row, n) -> payout(row))
            .list();
    return new Story(
        payee,
        partner,
        currency,
        payouts - latest.size(),
        Lists.reverse(latest),
        parts("payout IS NULL AND partner = ? AND payee = ?", partner, payee),
        new Holds(db).list(partner, payee));
  }

  private Story.Payout payout(ResultSet row) throws SQLException {
    String reference = row.getString("reference");
    JsonNode details = Json.read(row.getString("details"), JsonNode.class);
    return new Story.Payout(
        reference,
        row.getObject("business_date", LocalDate.class),
        row.getLong("amount"),
        mask.apply(details.path(details.has("iban") ? "iban" : "account_number").asText()),
        row.getString("state").toLowerCase(Locale.ROOT),
        row.getString("run_id"),
        row.getString("file"),
        row.getObject("value_date", LocalDate.class),
        Db.instant(row, "delivered_at"),
        row.getBoolean("silent"),
        parts("payout = ?", reference),
        new Doubts(db).said(row.getString("file"), reference),
        credits("source = ?", reference));
  }

  private Story.Parts parts(String which, Object... parameters) {
    List<Earning> latest =
        db.sql(
                "SELECT * FROM earnings WHERE "
                    + which
                    + " ORDER BY earned_at DESC, key DESC LIMIT "
                    + most,
                parameters)
            .query((row, n) -> Earning.read(row))
            .list();
    List<Story.Credit> credits = credits(which, parameters);
    return db.sql(
            "SELECT count(*), coalesce(sum(amount), 0) AS sum FROM earnings WHERE " + which,
            parameters)
        .query(
            (row, n) ->
                new Story.Parts(
                    credits.stream()
                        .map(credit -> BigInteger.valueOf(credit.amount()))
                        .reduce(Balance.sum(row, "sum"), BigInteger::add),
                    row.getLong("count"),
                    Lists.reverse(latest),
                    credits))
        .single();
  }

  private List<Story.Credit> credits(String which, Object... parameters) {
    return db.sql(
            "SELECT * FROM credits WHERE " + which + " ORDER BY at, source, number", parameters)
        .query(
            (row, n) ->
                new Story.Credit(
                    row.getString("source"),
                    row.getLong("amount"),
                    Objects.requireNonNull(Db.instant(row, "at")),
                    row.getString("payout")))
        .list();
  }
}
