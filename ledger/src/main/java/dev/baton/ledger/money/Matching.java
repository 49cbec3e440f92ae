package dev.baton.ledger.money;

import dev.baton.ledger.Db;
import java.util.ArrayList;
import java.util.List;

/** Stages the replies of one file, and finds what each is about. It lives in one transaction. */
public final class Matching {
  /** NACHA's traces, the only ones, start again after this. */
  public static final long LAST_TRACE = 9_999_998;

  private static final int CHUNK = 10_000;

  /**
   * A reference is never reused, so it is proof alone. Traces and file ids wrap, and an earlier
   * system has used them too, so they count only for a file sent in the 400 days before the reply.
   */
  private static final String MATCH =
      """
      WITH given AS (
        SELECT ?::text AS partner, ?::text AS source, ?::timestamptz AS at, ?::boolean AS status_report,
               ?::bigint AS traces),
      sent AS NOT MATERIALIZED (
        SELECT f.*, b.currency, (built_at AT TIME ZONE 'UTC')::date AS built,
               right(first_reference, 7)::int AS first_ordinal
        FROM files f JOIN batches b ON b.id = f.batch WHERE f.partner = (SELECT partner FROM given)),
      found AS MATERIALIZED (
        SELECT h.*, on_day, coalesce(f.id, traced.file, titled.file) AS file,
          coalesce(p.reference, traced.reference, '') AS payout, coalesce(f.payouts, traced.payouts) AS payouts,
          p.reference IS NOT NULL AS names_payout,
          CASE
            WHEN about_file THEN CASE
              WHEN titled.count = 0 THEN 'foreign'
              WHEN titled.fits = 0 THEN 'its amount is not the file''s total'
              WHEN titled.fits > 1 THEN 'several files have its id' END
            WHEN p.reference IS NOT NULL THEN CASE
              WHEN f.id IS NULL THEN 'its payout is in no file'
              WHEN (h.amount, h.currency) <> (p.amount, p.currency) AND h.currency IS NOT NULL
                THEN 'its amount is not the payout''s'
              WHEN h.trace NOT IN (0, (f.first_trace + p.ordinal - f.first_ordinal - 1) % traces + 1)
                THEN 'its trace number is not the payout''s' END
            WHEN traced.fits > 0 THEN CASE
              WHEN h.reference <> '' THEN 'its trace number is a payout''s, but its reference is not'
              WHEN traced.fits > 1 THEN 'several payouts have its trace number and amount' END
            WHEN traced.count > 0 AND h.reference = '' THEN 'its amount is not that of the payout with its trace number'
            WHEN titled.count > 0 OR EXISTS (SELECT FROM batches WHERE id = left(h.reference, 8))
              THEN 'no payout of this partner has its reference'
            ELSE 'foreign'
          END AS why
        FROM given, heard h
        CROSS JOIN LATERAL (SELECT coalesce(h.day::date, (SELECT (at AT TIME ZONE 'UTC')::date FROM given)) AS on_day) d
        LEFT JOIN payouts p ON p.reference = h.reference AND p.partner = (SELECT partner FROM given)
        LEFT JOIN sent f ON f.batch = p.batch AND p.reference BETWEEN f.first_reference AND f.last_reference
        CROSS JOIN LATERAL (
          SELECT count(*), count(*) FILTER (WHERE fit) AS fits, min(id) FILTER (WHERE fit) AS file,
                 min(reference) FILTER (WHERE fit) AS reference, min(payouts) FILTER (WHERE fit) AS payouts
          FROM (SELECT s.id, s.payouts, t.reference,
                       h.meaning = 'CHANGED' OR (h.amount, h.currency) = (t.amount, t.currency) AS fit
                FROM sent s, given g,
                     LATERAL (SELECT ((h.trace - s.first_trace) % g.traces + g.traces) % g.traces AS place) n, payouts t
                WHERE p.reference IS NULL AND h.trace > 0 AND s.intents > 0 AND on_day - s.built BETWEEN -1 AND 400
                  AND place < s.payouts AND t.reference = s.batch || lpad((s.first_ordinal + place)::text, 7, '0')) c) traced
        CROSS JOIN LATERAL (
          SELECT count(*), count(*) FILTER (WHERE fit) AS fits, min(id) FILTER (WHERE fit) AS file
          FROM (SELECT s.id, h.currency IS NULL OR (h.amount, h.currency) = (s.total, s.currency) AS fit FROM sent s
                WHERE p.reference IS NULL AND s.bank_id = h.file_id AND s.intents > 0
                  AND on_day - s.built BETWEEN -1 AND 400) c) titled),
      all_refused AS (
        SELECT file FROM found WHERE why IS NULL AND meaning = 'REFUSED' AND NOT about_file
        GROUP BY file HAVING count(DISTINCT payout) = min(payouts)),
      kept AS (
        INSERT INTO unmatched (source, ordinal, partner, meaning, code, subject, amount, currency, why, at)
        SELECT source, ordinal, partner, meaning, code,
               coalesce(nullif(reference, ''), CASE WHEN trace > 0 THEN 'trace ' || trace END, file_id),
               amount, currency, nullif(why, 'foreign'), at
        FROM found, given WHERE why IS NOT NULL AND (must_match OR names_payout))
      INSERT INTO replies
      SELECT file, payout,
             CASE WHEN meaning = 'UNEXPLAINED' AND NOT status_report AND code NOT LIKE 'REJ%'
                  THEN 'UNEXPLAINED_RETURN' ELSE meaning END,
             code,
             about_file OR meaning = 'REFUSED' AND (code LIKE '%AM04%' OR file IN (SELECT file FROM all_refused)),
             on_day, source
      FROM found, given WHERE why IS NULL
      ON CONFLICT DO NOTHING
      """;

  private final Db db;
  private final List<Heard> chunk = new ArrayList<>();
  private long count;

  Matching(Db db) {
    this.db = db;
    db.sql(
            """
            SET LOCAL jit = off;
            CREATE TEMP TABLE IF NOT EXISTS heard (
              ordinal bigint, about_file boolean, meaning text, code text, file_id text, reference text COLLATE "C",
              trace bigint, amount bigint, currency text COLLATE "C", day text, must_match boolean) ON COMMIT DROP;
            TRUNCATE heard
            """)
        .update();
  }

  public void add(Heard reply) {
    chunk.add(reply);
    if (chunk.size() == CHUNK) {
      flush();
    }
  }

  /**
   * Keeps each reply with its payout or file, or as unmatched. The partner must be locked.
   *
   * @param statusReport whether a failure with no known cause is a refusal, and not a return
   */
  public void match(String partner, Fact.Received file, boolean statusReport) {
    flush();
    db.sql("ANALYZE heard").update();
    db.sql(MATCH, partner, ReplyFiles.id(partner, file), file.at(), statusReport, LAST_TRACE)
        .update();
  }

  private void flush() {
    Copy.into(
        db,
        "heard (ordinal, about_file, meaning, code, file_id, reference, trace, amount, currency, day, must_match)",
        chunk.iterator(),
        (reply, row) -> {
          row.bigint(++count);
          row.bool(reply.aboutFile());
          row.text(reply.meaning());
          row.text(reply.code());
          row.text(reply.fileId());
          row.text(reply.reference());
          row.bigint(reply.trace());
          row.bigint(reply.amount());
          row.text(reply.currency());
          row.text(reply.day() == null ? null : reply.day().toString());
          row.bool(reply.mustMatch());
        });
    chunk.clear();
  }
}
