package dev.baton.ledger.money;

import dev.baton.ledger.Db;
import java.math.BigInteger;
import java.time.Instant;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** What a partner's source gives, in temporary tables. Staging needs no lock on the partner. */
public final class Offers {
  private final Db db;

  Offers(Db db) {
    this.db = db;
    db.sql(
            """
            SET LOCAL work_mem = '64MB'; SET LOCAL jit = off; SET LOCAL random_page_cost = 1.1;
            CREATE TEMP TABLE offered (key text COLLATE "C", payee text COLLATE "C", amount bigint,
              earned_at timestamptz) ON COMMIT DROP;
            CREATE TEMP TABLE described (payee text COLLATE "C", details text COLLATE "C",
              fingerprint text COLLATE "C", fault text COLLATE "C") ON COMMIT DROP
            """)
        .update();
  }

  /** A row about a payee: their details and the fingerprint of these, or else what is wrong. */
  public record Details(
      String payee, @Nullable String json, @Nullable String fingerprint, @Nullable String fault) {
    @Override
    public String toString() {
      return payee;
    }
  }

  /**
   * The staged earnings that the ledger lacks, and those that it has otherwise.
   *
   * @param earliest of both kinds; null if there are none
   */
  public record Leftovers(
      long unbooked, BigInteger total, long changed, @Nullable Instant earliest) {}

  /** Stages earnings, whose keys must differ, and returns their number. */
  public long earnings(Iterator<Earning> rows) {
    long count =
        Copy.into(
            db,
            "offered (key, payee, amount, earned_at)",
            rows,
            (earning, copy) -> {
              copy.text(earning.key());
              copy.text(earning.payee());
              copy.bigint(earning.amount());
              copy.time(earning.earnedAt());
            });
    db.sql("ANALYZE offered (key, payee)").update();
    return count;
  }

  public void payees(Iterator<Details> rows) {
    Copy.into(
        db,
        "described (payee, details, fingerprint, fault)",
        rows,
        (details, copy) -> {
          copy.text(details.payee());
          copy.text(details.json());
          copy.text(details.fingerprint());
          copy.text(details.fault());
        });
    db.sql("ANALYZE described (payee)").update();
  }

  /** Call it with the partner locked. */
  public Booking booking(Terms terms, Window window) {
    return new Booking(db, terms, window);
  }

  /** Call it with the partner locked. */
  public ShadowBooking shadowBooking(Terms terms, Window window) {
    return new ShadowBooking(db, terms, window);
  }

  /** Leaves out the differences that are known already, whether held or accepted. */
  public Leftovers leftovers(String partner) {
    return db.sql(
            """
            SELECT count(*) FILTER (WHERE e.key IS NULL) AS unbooked, count(e.key) AS changed,
                   coalesce(sum(o.amount) FILTER (WHERE e.key IS NULL), 0) AS total, min(o.earned_at) AS earliest
            FROM offered o LEFT JOIN earnings e USING (key)
            WHERE (e.partner, e.payee, e.amount, e.earned_at) IS DISTINCT FROM (?, o.payee, o.amount, o.earned_at)
              AND NOT EXISTS (SELECT FROM differences d WHERE (d.partner, d.key, offered_payee, offered_amount, offered_at)
                                                             = (?, o.key, o.payee, o.amount, o.earned_at))
            """,
            partner,
            partner)
        .query(
            (row, n) ->
                new Leftovers(
                    row.getLong("unbooked"),
                    Balance.sum(row, "total"),
                    row.getLong("changed"),
                    Db.instant(row, "earliest")))
        .single();
  }
}
