package dev.baton.ledger.money;

import dev.baton.ledger.Db;
import java.util.List;

/** A compile in shadow. It nets as a real one does, and writes only to the shadow tables. */
public final class ShadowBooking {
  private final Db db;
  private final Terms terms;
  private final Window window;
  private final Nets nets;
  private final Nets.Totals totals;

  ShadowBooking(Db db, Terms terms, Window window) {
    this.db = db;
    this.terms = terms;
    this.window = window;
    nets = new Nets(db, terms);
    totals =
        nets.net(
            """
            SELECT payee, amount FROM offered
            UNION ALL SELECT payee, amount FROM shadow_carried WHERE partner = ? AND as_of = ?
            """,
            terms.partner(),
            window.previous());
  }

  public Nets.Totals totals() {
    return totals;
  }

  /** Why payees would be held, the commonest reason first. */
  public List<Holds.Cause> causes() {
    return Holds.causes(db, "SELECT payee, fault AS reason FROM nets WHERE fault IS NOT NULL");
  }

  public void book() {
    String partner = terms.partner();
    forgetBatch(db, partner);
    nets.write(References.newBatch(), totals);
    db.sql(
            "DELETE FROM shadow_carried WHERE partner = ? AND as_of IS DISTINCT FROM ?",
            partner,
            window.previous())
        .update();
    db.sql(
            "INSERT INTO shadow_carried SELECT ?, ?, payee, amount FROM nets WHERE ordinal IS NULL AND amount <> 0",
            partner,
            terms.run().asOf())
        .update();
  }

  static void forgetBatch(Db db, String partner) {
    db.sql("DELETE FROM shadow_payouts WHERE partner = ?", partner).update();
    db.sql("DELETE FROM shadow_batches WHERE partner = ?", partner).update();
  }
}
