package dev.baton.ledger.money;

import dev.baton.ledger.Db;
import dev.baton.ledger.Signature;
import dev.baton.ledger.Steering;
import dev.baton.workflows.Refusal;
import dev.baton.workflows.RunId;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;

/**
 * What people let through. None of it is in the journal: a restored ledger that has forgotten a
 * release only holds the money again.
 */
public final class Releases {
  private static final String UNHOLD =
      "UPDATE credits SET held_for = NULL WHERE partner = ? AND payout IS NULL AND held_for IS NOT NULL AND ";

  private final Db db;

  Releases(Db db) {
    this.db = db;
  }

  /** Records that the run has halted at this batch, so that a person can release it. */
  public void stopped(String partner, String digest, RunId run) {
    new Books(db)
        .locked(
            partner,
            () ->
                db.sql(
                        """
                        INSERT INTO stopped_batches VALUES (?, ?, ?)
                        ON CONFLICT (partner, digest) DO UPDATE SET run_id = excluded.run_id
                        """,
                        partner,
                        digest,
                        run)
                    .update());
  }

  public boolean released(String partner, String digest) {
    return db.sql(
            "SELECT EXISTS (SELECT FROM stopped_batches WHERE partner = ? AND digest = ? AND released)",
            partner,
            digest)
        .query(Boolean.class)
        .single();
  }

  /**
   * Lets the next compile book the batch, if it comes out the same. Returns the run that halted.
   */
  public RunId batch(String partner, String digest, Signature signature) {
    return signed(
        partner,
        "batch " + digest,
        signature,
        () ->
            db.sql(
                    "UPDATE stopped_batches SET released = true WHERE partner = ? AND digest = ? RETURNING run_id",
                    partner,
                    digest)
                .query((row, n) -> RunId.parse(row.getString("run_id")))
                .optional()
                .orElseThrow(
                    () ->
                        new Refusal(
                            "%s has no batch %s that waits for a release. baton status shows the digest of a compile that has halted."
                                .formatted(partner, digest))));
  }

  /** Accepts what was booked for the payee, and frees what came back. Returns how many of both. */
  public int payee(String partner, String payee, Signature signature) {
    return signed(
        partner,
        "payee " + payee,
        signature,
        () -> {
          int lifted =
              db.sql(UNHOLD + "payee = ?", partner, payee).update()
                  + db.sql(
                          "UPDATE differences SET accepted = true WHERE partner = ? AND payee = ? AND NOT accepted",
                          partner,
                          payee)
                      .update();
          if (lifted > 0) {
            return lifted;
          }
          List<Holds.Hold> left = new Holds(db).list(partner, payee);
          throw new Refusal(
              left.isEmpty()
                  ? "%s does not hold %s.".formatted(partner, payee)
                  : "%s is held because %s. No release can mend that: correct the source, and the next compile pays."
                      .formatted(payee, left.get(0).reason()));
        });
  }

  /** Frees the money of the file's payouts that were refused or returned. Returns their number. */
  public int file(String partner, String id, Signature signature) {
    return signed(
        partner,
        "file " + id,
        signature,
        () -> {
          PaymentFile file =
              new PaymentFiles(db)
                  .find(id)
                  .map(FileRecord::file)
                  .filter(found -> found.partner().equals(partner))
                  .orElseThrow(
                      () ->
                          new Refusal(
                              "%s has no file %s. baton files list shows the ids."
                                  .formatted(partner, id)));
          int lifted =
              db.sql(
                      UNHOLD + "source BETWEEN ? AND ?",
                      partner,
                      file.firstReference(),
                      file.lastReference())
                  .update();
          if (lifted == 0) {
            throw new Refusal("No money of " + id + " is held.");
          }
          return lifted;
        });
  }

  /** Makes the next compile read its source from this time on, and book what it finds. */
  public void since(String partner, Instant time, Signature signature) {
    signed(
        partner,
        "earnings since " + time,
        signature,
        () ->
            db.sql(
                    "UPDATE partners SET rescan_from = least(rescan_from, ?) WHERE name = ?",
                    time,
                    partner)
                .update());
  }

  private <T> T signed(String partner, String what, Signature signature, Supplier<T> release) {
    Books books = new Books(db);
    books.require(partner);
    return books.locked(
        partner,
        () -> {
          T result = release.get();
          new Steering(db).record("release", partner + " " + what, signature);
          return result;
        });
  }
}
