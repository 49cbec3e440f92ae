package dev.baton.ledger.money;

import dev.baton.ledger.Db;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where all that is booked for a partner stands. No figure is worked out from the others.
 *
 * @param unbalancedPayees those for whom booked is not the sum of the rest, so that two errors
 *     cannot cancel out
 */
public record Balance(
    String partner,
    String currency,
    BigInteger booked,
    BigInteger paid,
    BigInteger inFlight,
    BigInteger held,
    BigInteger carriedForward,
    long unbalancedPayees,
    @Nullable String firstUnbalanced) {

  /** One statement, so one snapshot. */
  private static final String SUMS =
      """
      WITH parts AS (
        SELECT partner, currency, payee, amount AS booked, 0 AS paid, 0 AS flying, 0 AS open FROM earnings
        UNION ALL SELECT partner, currency, payee, 0, CASE WHEN state = 'PAID' THEN amount ELSE 0 END,
                         CASE WHEN state <> 'PAID' THEN amount ELSE 0 END, 0 FROM payout_states WHERE state <> ALL (?)
        UNION ALL SELECT partner, currency, payee, 0, 0, 0, amount FROM open_money),
      payees AS (
        SELECT partner, currency, payee, sum(booked) AS booked, sum(paid) AS paid, sum(flying) AS flying, sum(open) AS open
        FROM parts WHERE partner = coalesce(?, partner) GROUP BY partner, currency, payee)
      SELECT partner, currency, sum(booked) AS booked, sum(paid) AS paid, sum(flying) AS flying,
             coalesce(sum(open) FILTER (WHERE held), 0) AS held,
             coalesce(sum(open) FILTER (WHERE held IS NULL), 0) AS carried,
             count(*) FILTER (WHERE booked <> paid + flying + open) AS unbalanced,
             min(payee) FILTER (WHERE booked <> paid + flying + open) AS first
      FROM payees LEFT JOIN (SELECT DISTINCT partner, payee, true AS held FROM holds) h USING (partner, payee)
      GROUP BY partner, currency ORDER BY partner, currency
      """;

  /** What is booked, less all the rest. */
  public BigInteger difference() {
    return booked.subtract(paid).subtract(inFlight).subtract(held).subtract(carriedForward);
  }

  public boolean holds() {
    return unbalancedPayees == 0 && difference().signum() == 0;
  }

  static List<Balance> of(Db db, @Nullable String partner) {
    return db.transaction(
        () -> {
          // It reads whole tables, whatever stale statistics make the planner expect.
          db.sql(
                  "SET LOCAL enable_nestloop = off; SET LOCAL jit = off; SET LOCAL work_mem = '64MB'")
              .update();
          return read(db, partner);
        });
  }

  private static List<Balance> read(Db db, @Nullable String partner) {
    var freeing = Arrays.stream(PayoutState.values()).filter(PayoutState::freesMoney).toList();
    return db.sql(SUMS, freeing, partner)
        .query(
            (row, n) ->
                new Balance(
                    row.getString("partner"),
                    row.getString("currency"),
                    sum(row, "booked"),
                    sum(row, "paid"),
                    sum(row, "flying"),
                    sum(row, "held"),
                    sum(row, "carried"),
                    row.getLong("unbalanced"),
                    row.getString("first")))
        .list();
  }

  static BigInteger sum(ResultSet row, String column) throws SQLException {
    return row.getBigDecimal(column).toBigIntegerExact();
  }
}
