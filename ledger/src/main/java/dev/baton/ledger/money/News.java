package dev.baton.ledger.money;

import dev.baton.ledger.Db;
import java.util.List;
import java.util.Optional;

/** What one reply file has said for the first time, for people. */
public final class News {
  private final Db db;
  private final String source;

  News(Db db, String source) {
    this.db = db;
    this.source = source;
  }

  /**
   * Some payouts.
   *
   * @param examples the first five, each as its payee, its reference and the bank's code
   */
  public record Group(long count, String total, List<String> examples) {}

  public Optional<Group> failed() {
    return group("rank IN (3, 5) AND p.verdict IN ('REFUSED', 'RETURNED')");
  }

  public Optional<Group> changed() {
    return group("meaning = 'CHANGED'");
  }

  /** Payouts whose replies disagree with each other or with a person, or ask for a person's eye. */
  public Optional<Group> conflicts() {
    return group(
        """
        rank >= 2 AND p.verdict <> 'DOUBTFUL' AND (
          meaning = 'OTHER'
          OR p.verdict = 'PAID' AND rank < 4 AND meaning <> 'DUPLICATE'
          OR rank = 4 AND p.verdict = 'PAID' AND (
            EXISTS (SELECT FROM replies o WHERE o.file = r.file AND o.payout IN ('', r.payout)
                    AND o.meaning IN ('REFUSED', 'UNEXPLAINED', 'UNEXPLAINED_RETURN', 'OTHER'))
            OR EXISTS (SELECT FROM settlements WHERE subject IN (r.file, r.payout) AND NOT paid)))
        """);
  }

  /** The code, if the file as a whole is now refused, at once or payout by payout. */
  public Optional<String> refusal(PaymentFile file) {
    return db.sql(
            """
            SELECT code FROM reply_ranks WHERE source = ? AND file = ? AND rank = 3 AND NOT EXISTS (
              SELECT FROM payout_states WHERE reference BETWEEN ? AND ? AND state NOT IN ('REFUSED', 'RETURNED'))
              AND (payout = '' OR ? > 1) LIMIT 1
            """,
            source,
            file.id(),
            file.firstReference(),
            file.lastReference(),
            file.payouts())
        .query(String.class)
        .optional();
  }

  /** Whether what it says of the whole file disagrees with another reply or with a person. */
  public boolean conflictsOver(PaymentFile file) {
    return db.sql(
            """
            SELECT EXISTS (
              SELECT FROM reply_ranks r WHERE source = ? AND file = ? AND payout = '' AND rank IN (3, 4) AND (
                EXISTS (SELECT FROM reply_ranks o WHERE o.file = r.file
                        AND (r.rank = 3 AND o.rank = 4 OR r.rank = 4 AND o.rank = 3 AND o.payout = ''))
                OR EXISTS (SELECT FROM settlements WHERE paid = (r.rank = 3)
                           AND (subject = r.file OR subject BETWEEN ? AND ?))))
            """,
            source,
            file.id(),
            file.firstReference(),
            file.lastReference())
        .query(Boolean.class)
        .single();
  }

  /** How many of its replies name a payout or file, yet match none. */
  public long unmatched() {
    return db.sql("SELECT count(*) FROM unmatched WHERE source = ? AND why IS NOT NULL", source)
        .query(Long.class)
        .single();
  }

  private Optional<Group> group(String which) {
    return db.sql(
            """
            WITH chosen AS (
              SELECT DISTINCT ON (reference) reference, payee, amount, currency, code
              FROM reply_ranks r JOIN payouts p ON p.reference = r.payout
              WHERE source = ? AND %s ORDER BY reference, rank DESC)
            SELECT count(*), sum(amount) AS total, currency, ARRAY(
              SELECT payee || ' (' || trim(reference || ' ' || code) || ')' FROM chosen ORDER BY reference LIMIT 5) AS examples
            FROM chosen GROUP BY currency LIMIT 1
            """
                .formatted(which),
            source)
        .query(
            (row, n) ->
                new Group(
                    row.getLong("count"),
                    Amounts.money(
                        row.getBigDecimal("total").toBigInteger(), row.getString("currency")),
                    Db.texts(row, "examples")))
        .optional();
  }
}
