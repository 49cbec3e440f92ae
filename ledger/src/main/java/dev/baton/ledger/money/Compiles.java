package dev.baton.ledger.money;

import com.google.common.collect.Comparators;
import dev.baton.ledger.Claim;
import dev.baton.ledger.Db;
import dev.baton.workflows.RunId;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A partner's completed compiles, and what follows from them for the next. */
public final class Compiles {
  private final Db db;

  Compiles(Db db) {
    this.db = db;
  }

  /** A completed compile. */
  public record Compile(
      Instant asOf, RunId run, String job, int generation, String currency, String summary) {
    public boolean madeBy(Claim claim) {
      return run.equals(claim.run()) && job.equals(claim.job()) && generation == claim.generation();
    }
  }

  /** How many earnings a day has, and their sum. */
  public record Day(long count, BigInteger sum) {}

  public Optional<Compile> last(String partner, boolean shadow) {
    return db.sql(
            "SELECT * FROM compiles WHERE partner = ? AND shadow = ? ORDER BY as_of DESC LIMIT 1",
            partner,
            shadow)
        .query(
            (row, n) ->
                new Compile(
                    Objects.requireNonNull(Db.instant(row, "as_of")),
                    RunId.parse(row.getString("run_id")),
                    row.getString("job"),
                    row.getInt("generation"),
                    row.getString("currency"),
                    row.getString("summary")))
        .optional();
  }

  /** The run that has compiled a later {@code as_of}. An imported batch counts as well. */
  public Optional<String> later(Terms terms) {
    return db.sql(
            """
            SELECT run_id FROM (SELECT partner, as_of, run_id FROM compiles WHERE ? OR NOT shadow
                                UNION ALL SELECT partner, as_of, run_id FROM batches) known
            WHERE partner = ? AND as_of > ? ORDER BY as_of DESC LIMIT 1
            """,
            terms.shadow(),
            terms.partner(),
            terms.run().asOf())
        .query((row, n) -> row.getString("run_id"))
        .optional();
  }

  /** A redo starts from the compile before it, and so reads all that it read the first time. */
  public Window window(Terms terms, Duration lookback) {
    String partner = terms.partner();
    Instant asOf = terms.run().asOf();
    Instant previous =
        time(
            "SELECT max(as_of) FROM compiles WHERE partner = ? AND as_of < ? AND (? OR NOT shadow)",
            partner,
            asOf,
            terms.shadow());
    if (terms.shadow()) {
      // payFrom may be the day on which the shadow is to end.
      Instant first =
          terms.payFrom().isAfter(asOf) ? asOf.minus(Duration.ofDays(1)) : terms.payFrom();
      Instant since = previous == null ? first : previous.minus(lookback);
      Instant from = previous == null ? first : previous.plus(1, ChronoUnit.MICROS);
      return new Window(since, from, from, previous, null);
    }
    Instant usual = previous == null ? terms.payFrom() : previous.minus(lookback);
    Instant watched =
        time(
            "SELECT greatest(max(watched_from), ?, ?) FROM compiles WHERE partner = ? AND NOT shadow",
            usual,
            terms.payFrom(),
            partner);
    Instant rescan = time("SELECT max(rescan_from) FROM partners WHERE name = ?", partner);
    // A key that holds a payee is kept in sight, or the source could never agree again.
    Instant disputed =
        time(
            "SELECT min(least(booked_at, offered_at)) FROM differences WHERE partner = ? AND NOT accepted",
            partner);
    Instant since =
        Stream.of(rescan, disputed)
            .filter(Objects::nonNull)
            .map(time -> time.minus(1, ChronoUnit.MICROS))
            .reduce(usual, Comparators::min);
    return new Window(since, terms.payFrom(), Objects.requireNonNull(watched), previous, rescan);
  }

  public void record(Terms terms, Window window, Claim claim, String summary) {
    db.sql(
            """
            INSERT INTO compiles VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (partner, shadow, as_of) DO UPDATE
            SET (run_id, job, generation, watched_from, summary) =
                (excluded.run_id, excluded.job, excluded.generation, excluded.watched_from, excluded.summary)
            """,
            terms.partner(),
            terms.shadow(),
            terms.run().asOf(),
            claim.run(),
            claim.job(),
            claim.generation(),
            terms.currency(),
            window.watchedFrom(),
            summary)
        .update();
    if (window.rescan() != null) {
      db.sql(
              "UPDATE partners SET rescan_from = NULL, swept_at = NULL WHERE name = ? AND rescan_from = ?",
              terms.partner(),
              window.rescan())
          .update();
    }
  }

  /**
   * What the files of the partner's latest days with any came to, day by day, voided ones apart.
   */
  public List<Long> recentTotals(Terms terms, int days) {
    return db.sql(
            """
            SELECT sum(f.total) AS total FROM files f JOIN batches b ON b.id = f.batch
            WHERE f.partner = ? AND f.state <> 'VOIDED' AND business_date < ?
            GROUP BY business_date ORDER BY business_date DESC LIMIT ?
            """,
            terms.partner(),
            terms.run().businessDate(),
            days)
        .query((row, n) -> row.getLong("total"))
        .list();
  }

  public Optional<Instant> sweptAt(String partner) {
    return Optional.ofNullable(time("SELECT max(swept_at) FROM partners WHERE name = ?", partner));
  }

  public void swept(String partner, Instant asOf) {
    db.sql("UPDATE partners SET swept_at = ? WHERE name = ?", asOf, partner).update();
  }

  /** What is booked between two times, both included, by the day in UTC as days since 1970. */
  public Map<Long, Day> bookedByDay(String partner, Instant from, Instant to) {
    return db
        .sql(
            """
            SELECT (earned_at AT TIME ZONE 'UTC')::date - date '1970-01-01' AS day, count(*), sum(amount)
            FROM earnings WHERE partner = ? AND earned_at BETWEEN ? AND ? GROUP BY 1
            """,
            partner,
            from,
            to)
        .query(
            (row, n) ->
                Map.entry(
                    row.getLong("day"), new Day(row.getLong("count"), Balance.sum(row, "sum"))))
        .list()
        .stream()
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  private @Nullable Instant time(String select, Object... parameters) {
    return db.sql("SELECT (" + select + ") AS time", parameters)
        .query((row, n) -> Optional.ofNullable(Db.instant(row, "time")))
        .single()
        .orElse(null);
  }
}
