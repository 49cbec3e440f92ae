package dev.baton.ledger.money;

import dev.baton.ledger.Db;
import dev.baton.ledger.Json;
import java.util.List;
import java.util.Optional;

/** The ledger's side of each partner's journal. Write to it only while the partner is locked. */
public final class Journal {
  private final Db db;

  Journal(Db db) {
    this.db = db;
  }

  /** A fact as it is stored, with its place in the journal, which counts from 1. */
  public record Entry(long number, String json) {
    public Fact fact() {
      return Json.read(json, Fact.class);
    }
  }

  public void append(String partner, Fact fact) {
    put(partner, new Entry(last(partner) + 1, Json.write(fact)), false);
  }

  /** Takes an entry back from the bucket. */
  public void restore(String partner, Entry entry) {
    put(partner, entry, true);
  }

  /** The number of the last entry, or 0. */
  public long last(String partner) {
    return db.sql("SELECT coalesce(max(number), 0) FROM journal WHERE partner = ?", partner)
        .query(Long.class)
        .single();
  }

  public Optional<Entry> find(String partner, long number) {
    return db.sql("SELECT fact FROM journal WHERE partner = ? AND number = ?", partner, number)
        .query((row, n) -> new Entry(number, row.getString("fact")))
        .optional();
  }

  /** The number up to which every entry is known to be in the bucket, or 0. */
  public long copiedUpTo(String partner) {
    return db.sql(
            """
            SELECT coalesce(
              (SELECT min(number) - 1 FROM journal WHERE partner = ? AND NOT copied),
              (SELECT max(number) FROM journal WHERE partner = ?), 0)
            """,
            partner,
            partner)
        .query(Long.class)
        .single();
  }

  /** The entries that the bucket may not have yet, in order. */
  public List<Entry> toCopy(String partner) {
    return db.sql("SELECT * FROM journal WHERE partner = ? AND NOT copied ORDER BY number", partner)
        .query((row, n) -> new Entry(row.getLong("number"), row.getString("fact")))
        .list();
  }

  public void copied(String partner, long number) {
    db.sql("UPDATE journal SET copied = true WHERE partner = ? AND number = ?", partner, number)
        .update();
  }

  private void put(String partner, Entry entry, boolean copied) {
    db.sql("INSERT INTO journal VALUES (?, ?, ?, ?)", partner, entry.number(), entry.json(), copied)
        .update();
  }
}
