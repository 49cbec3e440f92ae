package dev.baton.ledger;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Values that outlive an attempt, within one run, job and generation. The first one stored stays.
 */
public final class Savepoints {
  private static final String OF_JOB =
      "SELECT label, value FROM savepoints WHERE run_id = ? AND job = ? AND generation = ?";

  private final Db db;

  Savepoints(Db db) {
    this.db = db;
  }

  /** A stored value, which may be null. */
  public record Saved(String json) {
    public <T> T as(Class<T> type) {
      return Json.read(json, type);
    }
  }

  public Optional<Saved> find(Claim claim, String label) {
    return db.sql(OF_JOB + " AND label = ?", claim.run(), claim.job(), claim.generation(), label)
        .query((row, n) -> new Saved(row.getString("value")))
        .optional();
  }

  public <T> Map<String, T> startingWith(Claim claim, String prefix, Class<T> type) {
    Map<String, T> values = new LinkedHashMap<>();
    db.sql(
            OF_JOB + " AND label >= ? AND label < ? ORDER BY label",
            claim.run(),
            claim.job(),
            claim.generation(),
            prefix,
            prefix + Character.toString(Character.MAX_CODE_POINT))
        .query(
            row -> {
              values.put(row.getString("label"), Json.read(row.getString("value"), type));
            });
    return values;
  }

  /** Stores the value unless the label has one, and returns the one that holds. */
  public Saved put(Claim claim, String label, @Nullable Object value) {
    String json = Json.write(value);
    return new Attempts(db)
        .fenced(
            claim,
            () -> {
              int stored =
                  db.sql(
                          "INSERT INTO savepoints VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
                          claim.run(),
                          claim.job(),
                          claim.generation(),
                          label,
                          json,
                          db.now())
                      .update();
              return stored > 0 ? new Saved(json) : find(claim, label).orElseThrow();
            });
  }
}
