package dev.baton.ledger.money;

import dev.baton.ledger.Db;
import java.util.List;
import java.util.function.Consumer;

/**
 * Works out verdicts from all that the bank and people have said, so order and repeats do not
 * matter. The view {@code reply_ranks} says what each reply proves. The partner must be locked.
 */
public final class Verdicts {
  /** Past this many payouts, going through their whole file is as quick. */
  private static final int MOST_LISTED = 10_000;

  private static final String OF_FILE =
      """
      UPDATE files SET verdict = (
        SELECT (ARRAY['ACCEPTED', 'DOUBTFUL', 'REFUSED', 'PAID', 'DOUBTFUL'])[max(rank)]
        FROM reply_ranks WHERE file = files.id AND payout = '')
      WHERE id = ?
      """;

  /** A person's word fills what the bank left open, and never frees what the bank says it paid. */
  private static final String OF_PAYOUTS =
      """
      UPDATE payouts SET verdict = new.verdict FROM (
        SELECT p.reference, CASE
            WHEN rank = 5 OR came_back AND NOT own.paid THEN 'RETURNED'
            WHEN rank = 4 OR own.paid THEN 'PAID'
            WHEN rank = 3 THEN 'REFUSED'
            WHEN coalesce(own.paid, whole.paid) THEN 'PAID'
            WHEN NOT coalesce(own.paid, whole.paid) AND (rank = 2 OR f.verdict IS DISTINCT FROM 'PAID') THEN 'REFUSED'
            WHEN rank = 2 THEN 'DOUBTFUL'
            WHEN rank = 1 THEN 'ACCEPTED'
          END AS verdict
        FROM files f JOIN payouts p ON p.reference BETWEEN f.first_reference AND f.last_reference
        CROSS JOIN LATERAL (
          SELECT max(rank) AS rank, bool_or(meaning = 'UNEXPLAINED_RETURN') AS came_back
          FROM reply_ranks WHERE file = f.id AND payout = p.reference) said
        LEFT JOIN settlements own ON own.subject = p.reference
        LEFT JOIN settlements whole ON whole.subject = f.id
        WHERE f.id = ? AND %s) new
      WHERE payouts.reference = new.reference AND payouts.verdict IS DISTINCT FROM new.verdict
      """;

  private final Db db;

  Verdicts(Db db) {
    this.db = db;
  }

  /**
   * Brings up to date all that a reply file says something new of.
   *
   * @param delivered must make the file delivered. It is called before any money moves
   * @return those payment files, as they were before
   */
  public List<FileRecord> after(String source, Consumer<FileRecord> delivered) {
    List<FileRecord> files =
        db.sql(
                "SELECT * FROM files WHERE id IN (SELECT file FROM replies WHERE source = ?) ORDER BY number",
                source)
            .query(PaymentFiles::read)
            .list();
    for (FileRecord before : files) {
      PaymentFile file = before.file();
      List<String> named =
          db.sql(
                  "SELECT payout FROM replies WHERE source = ? AND file = ? LIMIT ?",
                  source,
                  file.id(),
                  MOST_LISTED)
              .query((row, n) -> row.getString("payout"))
              .list();
      List<String> only = named.contains("") || named.size() == MOST_LISTED ? List.of() : named;
      judge(file, only);
      if (before.state() != FileRecord.State.DELIVERED) {
        delivered.accept(before);
      }
      moveMoney(file, only);
    }
    return files;
  }

  /** Applies a person's word, whether or not {@link Doubts#check} would allow it. */
  public void settle(Fact.Settled word) {
    String subject = word.referenceOrFile();
    db.sql(
            """
            INSERT INTO settlements VALUES (?, ?, ?, ?)
            ON CONFLICT (subject) DO UPDATE SET paid = excluded.paid, why = excluded.why, at = excluded.at
            """,
            subject,
            word.paid(),
            word.why(),
            word.at())
        .update();
    PaymentFile file = new Doubts(db).fileOf(subject).file();
    List<String> only = file.id().equals(subject) ? List.of() : List.of(subject);
    judge(file, only);
    moveMoney(file, only);
  }

  /** Here and below, an empty list means all of the file's payouts. */
  private void judge(PaymentFile file, List<String> only) {
    db.sql(OF_FILE, file.id()).update();
    if (only.isEmpty()) {
      db.sql(OF_PAYOUTS.formatted("true"), file.id()).update();
    } else {
      db.sql(OF_PAYOUTS.formatted("p.reference = ANY (?)"), file.id(), only).update();
    }
  }

  private void moveMoney(PaymentFile file, List<String> only) {
    if (only.isEmpty()) {
      new Credits(db).reconcile(file);
    } else {
      new Credits(db).reconcile(only);
    }
    db.sql(
            """
            UPDATE files SET answered = true, doubtful = (
              SELECT count(*) FROM payout_states WHERE reference BETWEEN ? AND ? AND state = 'DOUBTFUL')
            WHERE id = ?
            """,
            file.firstReference(),
            file.lastReference(),
            file.id())
        .update();
  }
}
