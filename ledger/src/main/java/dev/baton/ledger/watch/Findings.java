package dev.baton.ledger.watch;

import dev.baton.ledger.Db;
import dev.baton.ledger.alert.Event;
import dev.baton.workflows.RunId;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the watchdog has told of, for as long as it holds. */
public final class Findings {
  private final Db db;

  public Findings(Db db) {
    this.db = db;
  }

  /**
   * A finding that has been alerted.
   *
   * @param episode the key of its alert
   * @param bundle which later findings may join that alert, if any
   * @param raisedAt when that alert was raised
   * @param recovered whether what was late has since been done
   */
  public record Told(
      String key,
      Event event,
      @Nullable RunId run,
      String episode,
      @Nullable String bundle,
      Instant raisedAt,
      boolean recovered) {}

  public List<Told> of(String pipeline) {
    return read("SELECT * FROM findings WHERE pipeline = ?", pipeline);
  }

  /** Those about a slot that has still not been run or abandoned. */
  public List<Told> withoutRun(String pipeline) {
    return read(
        """
        SELECT * FROM findings f WHERE pipeline = ? AND run_id IS NOT NULL
          AND NOT EXISTS (SELECT FROM runs WHERE id = f.run_id) ORDER BY run_id
        """,
        pipeline);
  }

  public void add(String pipeline, List<Told> findings) {
    db.batch(
        "INSERT INTO findings VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        findings.stream()
            .map(
                told ->
                    Db.row(
                        pipeline,
                        told.key,
                        told.event,
                        told.run,
                        told.episode,
                        told.bundle,
                        told.raisedAt,
                        told.recovered))
            .toList());
  }

  public void recover(String pipeline, Collection<String> keys) {
    change("UPDATE findings SET recovered = true", pipeline, keys);
  }

  public void forget(String pipeline, Collection<String> keys) {
    change("DELETE FROM findings", pipeline, keys);
  }

  private void change(String statement, String pipeline, Collection<String> keys) {
    if (!keys.isEmpty()) {
      db.sql(statement + " WHERE pipeline = ? AND key = ANY (?)", pipeline, keys).update();
    }
  }

  private List<Told> read(String query, String pipeline) {
    return db.sql(query, pipeline)
        .query(
            (row, n) -> {
              String run = row.getString("run_id");
              return new Told(
                  row.getString("key"),
                  Event.valueOf(row.getString("event")),
                  run == null ? null : RunId.parse(run),
                  row.getString("episode"),
                  row.getString("bundle"),
                  Objects.requireNonNull(Db.instant(row, "raised_at")),
                  row.getBoolean("recovered"));
            })
        .list();
  }
}
