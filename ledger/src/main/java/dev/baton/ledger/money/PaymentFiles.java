package dev.baton.ledger.money;

import dev.baton.ledger.Db;
import dev.baton.ledger.money.FileRecord.State;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * Files and their states. A state changes only by a {@link Fact}, with the partner locked, so that
 * an import does just what was done the first time. Whether a fact is allowed is for the caller.
 */
public final class PaymentFiles {
  private final Db db;

  PaymentFiles(Db db) {
    this.db = db;
  }

  public Optional<FileRecord> find(String id) {
    return db.sql("SELECT * FROM files WHERE id = ?", id).query(PaymentFiles::read).optional();
  }

  /** In the order of their numbers. */
  public List<FileRecord> in(String partner, State... states) {
    return db.sql(
            "SELECT * FROM files WHERE partner = ? AND state = ANY (?) ORDER BY number",
            partner,
            List.of(states))
        .query(PaymentFiles::read)
        .list();
  }

  /** Applies a new fact, and enters it in the journal. */
  public void record(String partner, Fact fact) {
    apply(fact);
    new Journal(db).append(partner, fact);
  }

  /** Applies a fact about a file. For a new one use {@link #record}. */
  public void apply(Fact fact) {
    if (fact instanceof Fact.Built built) {
      insert(built.file());
      built
          .objects()
          .forEach(
              (name, stored) ->
                  db.sql(
                          "INSERT INTO file_objects VALUES (?, ?, ?, ?)",
                          built.file().id(),
                          name,
                          stored.bytes(),
                          stored.sha256())
                      .update());
    } else if (fact instanceof Fact.Intended intended) {
      db.sql(
              "UPDATE files SET intents = ?, intended_at = ?, intent_tag = ?, intent_deadline = ? WHERE id = ?",
              intended.intent(),
              intended.at(),
              intended.tag(),
              intended.deadline(),
              intended.file())
          .update();
      move(intended.file(), State.UNKNOWN);
    } else if (fact instanceof Fact.Delivered delivered) {
      db.sql(
              "UPDATE files SET delivered_at = coalesce(delivered_at, ?) WHERE id = ?",
              delivered.at(),
              delivered.file())
          .update();
      move(delivered.file(), State.DELIVERED);
    } else if (fact instanceof Fact.NotDelivered notDelivered) {
      move(notDelivered.file(), State.BUILT);
    } else if (fact instanceof Fact.Voided voided) {
      move(voided.file(), State.VOIDED);
    } else {
      throw new IllegalArgumentException(fact.getClass().getSimpleName() + " is not about a file.");
    }
  }

  private void move(String id, State state) {
    FileRecord before = find(id).orElseThrow();
    PaymentFile file = before.file();
    db.sql("UPDATE files SET state = ? WHERE id = ?", state, id).update();
    if (state == State.VOIDED) {
      // It stays set if the bank proves to have the file: the day may have another payout by then.
      db.sql(
              "UPDATE payouts SET voided = true WHERE reference BETWEEN ? AND ?",
              file.firstReference(),
              file.lastReference())
          .update();
    }
    if (state == State.VOIDED || before.state() == State.VOIDED) {
      new Credits(db).reconcile(file);
    }
  }

  private void insert(PaymentFile file) {
    db.sql(
            """
            INSERT INTO files (id, partner, number, batch, first_reference, last_reference, payouts, total,
              first_trace, bank_id, name, value_date, sha256, folder, built_at, state)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 'BUILT')
            """,
            file.id(),
            file.partner(),
            file.number(),
            file.batch(),
            file.firstReference(),
            file.lastReference(),
            file.payouts(),
            file.total(),
            file.firstTrace(),
            file.bankId(),
            file.name(),
            file.valueDate(),
            file.sha256(),
            file.folder(),
            file.builtAt())
        .update();
  }

  public static FileRecord read(ResultSet row, int n) throws SQLException {
    return new FileRecord(
        new PaymentFile(
            row.getString("id"),
            row.getString("partner"),
            row.getLong("number"),
            row.getString("batch"),
            row.getString("first_reference"),
            row.getString("last_reference"),
            row.getInt("payouts"),
            row.getLong("total"),
            row.getLong("first_trace"),
            row.getString("bank_id"),
            row.getString("name"),
            row.getObject("value_date", LocalDate.class),
            row.getString("sha256"),
            row.getString("folder"),
            Objects.requireNonNull(Db.instant(row, "built_at"))),
        State.valueOf(row.getString("state")),
        row.getInt("intents"),
        Db.instant(row, "intended_at"),
        Db.instant(row, "delivered_at"),
        row.getString("verdict"),
        Db.instant(row, "paid_by_silence"));
  }
}
