package dev.baton.ledger.watch;

import static java.util.Objects.requireNonNull;

import dev.baton.ledger.Db;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Each pipeline's {@link Watch}, and the lock under which one worker at a time judges it. */
public final class Watches {
  private final Db db;

  public Watches(Db db) {
    this.db = db;
  }

  /** Every pipeline that was ever loaded, and anything else that has a finding. */
  public Set<String> subjects() {
    return Set.copyOf(
        db.sql("SELECT name FROM pipelines UNION SELECT pipeline FROM findings")
            .query((row, n) -> row.getString(1))
            .list());
  }

  /** The pipelines that were loaded once, and have not been found removed since. */
  public List<String> present() {
    return db.sql(
            "SELECT name FROM pipelines EXCEPT SELECT pipeline FROM watches WHERE removed_at IS NOT NULL")
        .query((row, n) -> row.getString(1))
        .list();
  }

  /** By channel, how many alerts it has yet to be told of. */
  public Map<String, Long> backlog() {
    return db
        .sql(
            """
            SELECT name, count(alert_id) FROM channels
            LEFT JOIN deliveries ON channel = name AND told_at IS NULL GROUP BY name
            """)
        .query((row, n) -> Map.entry(row.getString(1), row.getLong(2)))
        .list()
        .stream()
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  /** Does the work in one transaction. The lock holds up other watchdogs, and never a run. */
  public <T> T exclusively(String pipeline, Supplier<T> work) {
    return db.transaction(
        () -> {
          // A worker that freezes with the lock must not blind the others for good.
          db.sql(
                  """
                  SELECT set_config('idle_in_transaction_session_timeout', '1min', true),
                         pg_advisory_xact_lock(hashtext('watch'), hashtext(?))
                  """,
                  pipeline)
              .query(row -> {});
          return work.get();
        });
  }

  public Optional<Instant> firstSeen(String pipeline) {
    return db.sql("SELECT first_seen_at FROM pipelines WHERE name = ?", pipeline)
        .query((row, n) -> requireNonNull(Db.instant(row, "first_seen_at")))
        .optional();
  }

  public Optional<Watch> find(String pipeline) {
    return db.sql("SELECT * FROM watches WHERE pipeline = ?", pipeline)
        .query(
            (row, n) ->
                new Watch(
                    row.getString("timetable"),
                    requireNonNull(Db.instant(row, "since")),
                    requireNonNull(Db.instant(row, "slots_through")),
                    row.getString("loaded_by"),
                    requireNonNull(Db.instant(row, "loaded_at")),
                    requireNonNull(Db.instant(row, "judged_at")),
                    Db.instant(row, "removed_at")))
        .optional();
  }

  public void put(String pipeline, Watch watch) {
    db.sql(
            """
            INSERT INTO watches VALUES (?, ?, ?, ?, ?, ?, ?, ?)
            ON CONFLICT (pipeline) DO UPDATE SET
              (timetable, since, slots_through, loaded_by, loaded_at, judged_at, removed_at) =
              (excluded.timetable, excluded.since, excluded.slots_through, excluded.loaded_by,
               excluded.loaded_at, excluded.judged_at, excluded.removed_at)
            """,
            pipeline,
            watch.timetable(),
            watch.since(),
            watch.slotsThrough(),
            watch.loadedBy(),
            watch.loadedAt(),
            watch.judgedAt(),
            watch.removedAt())
        .update();
  }
}
