package dev.baton.ledger.money;

import dev.baton.ledger.Db;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Objects;

/** Signed minor units that a payee has earned, in their partner's currency. */
public record Earning(String key, String payee, long amount, Instant earnedAt) {
  static Earning read(ResultSet row) throws SQLException {
    return new Earning(
        row.getString("key"),
        row.getString("payee"),
        row.getLong("amount"),
        Objects.requireNonNull(Db.instant(row, "earned_at")));
  }
}
