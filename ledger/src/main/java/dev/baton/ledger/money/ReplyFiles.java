package dev.baton.ledger.money;

import dev.baton.ledger.Db;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Which of a bank's files have been read, and the replies in them that matched nothing. */
public final class ReplyFiles {
  private static final String ALL =
      "SELECT id, r.partner, state, why, object, name, sha256, at FROM reply_files r JOIN arrivals USING (object) ";

  private final Db db;

  ReplyFiles(Db db) {
    this.db = db;
  }

  /** Where a reply file stands. */
  public enum State {
    APPLIED,
    SET_ASIDE,
    /** A person wants the next poll to try again. */
    TO_READ,
    /** The same, even if its totals are wrong. */
    TO_READ_DESPITE_FAULTS,
    DISMISSED
  }

  /** A file from the bank. {@code why} says why it was set aside. */
  public record ReplyFile(
      String id, String partner, Fact.Received received, State state, @Nullable String why) {}

  /**
   * A reply that matched no payout or file.
   *
   * @param subject the bank's text, so mask it unless it is known to be a reference
   * @param why null if it names nothing of Baton's
   */
  public record Unmatched(
      String source,
      String meaning,
      String code,
      String subject,
      @Nullable String amount,
      @Nullable String why) {}

  public static String id(String partner, Fact.Received file) {
    return partner + "-" + file.sha256().substring(0, 16);
  }

  public Optional<ReplyFile> find(String id) {
    return db.sql(ALL + "WHERE id = ?", id).query(ReplyFiles::read).optional();
  }

  /** Those that are neither applied nor dismissed, oldest first. */
  public List<ReplyFile> unread(String partner) {
    return db.sql(
            ALL + "WHERE r.partner = ? AND state NOT IN ('APPLIED', 'DISMISSED') ORDER BY number",
            partner)
        .query(ReplyFiles::read)
        .list();
  }

  public void put(String partner, Fact.Received file, State state, @Nullable String why) {
    db.sql(
            """
            INSERT INTO reply_files VALUES (?, ?, ?, ?, ?)
            ON CONFLICT (id) DO UPDATE SET state = excluded.state, why = excluded.why
            """,
            id(partner, file),
            partner,
            file.object(),
            state,
            why)
        .update();
  }

  /** Gives up on the file if it is unread, and on its unmatched replies. */
  public void dismiss(String id) {
    db.sql("UPDATE reply_files SET state = 'DISMISSED' WHERE id = ? AND state <> 'APPLIED'", id)
        .update();
    db.sql("UPDATE unmatched SET dismissed = true WHERE source = ?", id).update();
  }

  /** Dismisses the replies that name nothing of Baton's, and returns their number. */
  public int dismissForeign(String partner) {
    return db.sql(
            "UPDATE unmatched SET dismissed = true WHERE partner = ? AND why IS NULL AND NOT dismissed",
            partner)
        .update();
  }

  /** How many are not dismissed, of those that name nothing of Baton's or of the others. */
  public long countUnmatched(String partner, boolean foreign) {
    return db.sql(
            "SELECT count(*) FROM unmatched WHERE partner = ? AND NOT dismissed AND (why IS NULL) = ?",
            partner,
            foreign)
        .query(Long.class)
        .single();
  }

  /** Those that may be about a payout come first. */
  public List<Unmatched> unmatched(String partner, int most) {
    return db.sql(
            "SELECT * FROM unmatched WHERE partner = ? AND NOT dismissed ORDER BY why IS NULL, at, source, ordinal LIMIT ?",
            partner,
            most)
        .query(
            (row, n) ->
                new Unmatched(
                    row.getString("source"),
                    row.getString("meaning"),
                    row.getString("code"),
                    row.getString("subject"),
                    row.getString("currency") == null
                        ? null
                        : Amounts.money(row.getLong("amount"), row.getString("currency")),
                    row.getString("why")))
        .list();
  }

  private static ReplyFile read(ResultSet row, int n) throws SQLException {
    return new ReplyFile(
        row.getString("id"),
        row.getString("partner"),
        Arrivals.read(row, n),
        State.valueOf(row.getString("state")),
        row.getString("why"));
  }
}
