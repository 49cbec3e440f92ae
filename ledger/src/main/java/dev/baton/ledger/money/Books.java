package dev.baton.ledger.money;

import dev.baton.ledger.Db;
import java.util.List;
import java.util.function.Supplier;

/** The way in to the money records. */
public final class Books {
  private final Db db;

  public Books(Db db) {
    this.db = db;
  }

  /** Runs the work in one transaction that holds the partner, which it records if it is new. */
  public <T> T locked(String partner, Supplier<T> work) {
    return db.transaction(
        () -> {
          db.sql("INSERT INTO partners (name) VALUES (?) ON CONFLICT DO NOTHING", partner).update();
          db.sql("SELECT name FROM partners WHERE name = ? FOR NO KEY UPDATE", partner)
              .query(String.class)
              .single();
          return work.get();
        });
  }

  public List<String> partners() {
    return db.sql("SELECT name FROM partners ORDER BY name")
        .query((row, n) -> row.getString("name"))
        .list();
  }

  public Journal journal() {
    return new Journal(db);
  }

  public Credits credits() {
    return new Credits(db);
  }

  public PaymentFiles files() {
    return new PaymentFiles(db);
  }
}
