package dev.baton.ledger.money;

import dev.baton.ledger.Db;
import dev.baton.workflows.Refusal;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The payouts that the bank's replies leave open, and what a person may say of them. */
public final class Doubts {
  private final Db db;

  Doubts(Db db) {
    this.db = db;
  }

  /** A file, and how many of its payouts are in doubt. */
  public record Doubt(PaymentFile file, int payouts) {}

  public List<Doubt> of(String partner) {
    return db.sql("SELECT * FROM files WHERE partner = ? AND doubtful > 0 ORDER BY number", partner)
        .query((row, n) -> new Doubt(PaymentFiles.read(row, n).file(), row.getInt("doubtful")))
        .list();
  }

  /** The first few, each as its reference, payee and amount. */
  public List<String> payouts(PaymentFile file, int most) {
    return db.sql(
            "SELECT * FROM payout_states WHERE reference BETWEEN ? AND ? AND state = 'DOUBTFUL' ORDER BY reference LIMIT ?",
            file.firstReference(),
            file.lastReference(),
            most)
        .query(
            (row, n) ->
                "%s to %s, %s"
                    .formatted(
                        row.getString("reference"),
                        row.getString("payee"),
                        Amounts.money(row.getLong("amount"), row.getString("currency"))))
        .list();
  }

  /** All that has been said of a payout and of its file, oldest first. */
  List<Story.Said> said(@Nullable String file, String payout) {
    return db.sql(
            """
            SELECT day, payout = '' AS of_file, replace(lower(meaning), '_', ' ') AS meaning, code, source, rank
            FROM reply_ranks WHERE file = ? AND payout IN ('', ?)
            UNION ALL
            SELECT (at AT TIME ZONE 'UTC')::date, subject <> ?, CASE WHEN paid THEN 'paid' ELSE 'not paid' END, why, NULL, 9
            FROM settlements WHERE subject IN (?, ?)
            ORDER BY day, rank, code
            """,
            file,
            payout,
            payout,
            file,
            payout)
        .query(
            (row, n) ->
                new Story.Said(
                    row.getObject("day", LocalDate.class),
                    row.getBoolean("of_file"),
                    row.getString("meaning"),
                    row.getString("code"),
                    row.getString("source")))
        .list();
  }

  /** The file of that id, or the file that holds the payout with that reference. */
  public FileRecord fileOf(String subject) {
    return db.sql(
            "SELECT * FROM files WHERE id IN (?, (SELECT file FROM payout_states WHERE reference = ?))",
            subject,
            subject)
        .query(PaymentFiles::read)
        .optional()
        .orElseThrow(
            () ->
                new Refusal(
                    "\"%s\" is neither a file nor the reference of a payout in one. baton replies list shows what is in doubt."
                        .formatted(subject)));
  }

  /** Refuses a person's word if the bank has definitely said otherwise. */
  public void check(String subject, boolean paid) {
    FileRecord record = fileOf(subject);
    String file = record.file().id();
    if (record.state() != FileRecord.State.DELIVERED) {
      throw new Refusal(
          "The bank is not known to have the file %s. See baton files show %s."
              .formatted(file, file));
    }
    boolean whole = file.equals(subject);
    int own = rank(file, whole ? null : subject);
    boolean refused = "REFUSED".equals(record.verdict());
    boolean settled = "PAID".equals(record.verdict());
    boolean contradicts;
    if (whole) {
      contradicts = paid ? refused || allFailed(record.file()) : settled || own >= 4;
    } else if (paid) {
      contradicts = own == 3 || own == 5 || (own == 0 && refused);
    } else {
      contradicts = (own == 4 && !cameBack(file, subject)) || (own < 2 && settled);
    }
    if (contradicts) {
      throw new Refusal(
          "The bank has said that it %s %s%s. Only another reply can change that.%s"
              .formatted(
                  paid ? "refused or returned" : "paid",
                  whole && !paid ? "all or part of " : "",
                  subject,
                  whole
                      ? " A payout that is still in doubt can be resolved by its reference."
                      : ""));
    }
  }

  private int rank(String file, @Nullable String payout) {
    return db.sql(
            "SELECT coalesce(max(rank), 0) FROM reply_ranks WHERE file = ? AND payout = coalesce(?, payout)",
            file,
            payout)
        .query(Integer.class)
        .single();
  }

  private boolean allFailed(PaymentFile file) {
    return db.sql(
            """
            SELECT count(*) = ? FROM (
              SELECT FROM reply_ranks WHERE file = ? AND payout <> '' GROUP BY payout HAVING max(rank) IN (3, 5)) failed
            """,
            file.payouts(),
            file.id())
        .query(Boolean.class)
        .single();
  }

  private boolean cameBack(String file, String payout) {
    return db.sql(
            "SELECT EXISTS (SELECT FROM replies WHERE (file, payout, meaning) = (?, ?, 'UNEXPLAINED_RETURN'))",
            file,
            payout)
        .query(Boolean.class)
        .single();
  }
}
