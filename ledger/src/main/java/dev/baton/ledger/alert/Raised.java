package dev.baton.ledger.alert;

import dev.baton.ledger.Db;
import dev.baton.workflows.RunId;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An alert as the outbox has it. */
public record Raised(long id, Alert alert, Instant raisedAt, @Nullable Instant resolvedAt) {
  static Raised read(ResultSet row, int n) throws SQLException {
    String run = row.getString("run_id");
    return new Raised(
        row.getLong("id"),
        new Alert(
            row.getString("key"),
            Event.valueOf(row.getString("event")),
            Tier.valueOf(row.getString("tier")),
            row.getString("pipeline"),
            run == null ? null : RunId.parse(run),
            row.getString("job"),
            Alert.tags(Db.texts(row, "tags")),
            row.getString("cause"),
            Db.instant(row, "cutoff"),
            row.getString("command")),
        Objects.requireNonNull(Db.instant(row, "raised_at")),
        Db.instant(row, "resolved_at"));
  }
}
