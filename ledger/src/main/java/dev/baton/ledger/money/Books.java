package dev.baton.ledger.money;

import dev.baton.ledger.Db;
import dev.baton.workflows.Refusal;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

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

  /** Refuses a name that the ledger does not know. */
  public void require(String partner) {
    List<String> known = partners();
    if (!known.contains(partner)) {
      throw new Refusal(
          "The ledger has no partner \"%s\". It knows: %s."
              .formatted(partner, known.isEmpty() ? "none" : String.join(", ", known)));
    }
  }

  public Journal journal() {
    return new Journal(db);
  }

  public Batches batches() {
    return new Batches(db);
  }

  public Compiles compiles() {
    return new Compiles(db);
  }

  /** Runs the work in one transaction, at whose end what it has staged is dropped. */
  public <T> T staging(Function<Offers, T> work) {
    return db.transaction(() -> work.apply(new Offers(db)));
  }

  /** Of one partner, or of all. A partner with nothing booked has none. */
  public List<Balance> balances(@Nullable String partner) {
    return Balance.of(db, partner);
  }

  /**
   * One for each partner that knows the payee, with at most so many payouts and earnings of each.
   */
  public List<Story> stories(String payee, int most, UnaryOperator<String> maskAccount) {
    return new Stories(db, payee, most, maskAccount).read();
  }

  public Holds holds() {
    return new Holds(db);
  }

  public Releases releases() {
    return new Releases(db);
  }

  public Inbox inbox() {
    return new Inbox(db);
  }

  public Credits credits() {
    return new Credits(db);
  }

  public FileIndex fileIndex() {
    return new FileIndex(db);
  }

  public Manifests manifests() {
    return new Manifests(db);
  }

  public Senders senders() {
    return new Senders(db);
  }

  public Reports reports() {
    return new Reports(db);
  }

  public PaymentFiles files() {
    return new PaymentFiles(db);
  }
}
