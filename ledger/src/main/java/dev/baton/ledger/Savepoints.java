package dev.baton.ledger;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Values that outlive an attempt, within one run, job and generation. The first one stored stays.
 */
public final class Savepoints {
  private final Db db;

  Savepoints(Db db) {
    this.db = db;
  }

  /**
   * @throws LostClaim so that an attempt which cannot record a block does not begin it either
   */
  public Optional<Saved> find(Claim claim, String label) {
    return db.sql(
            """
            SELECT (SELECT value FROM savepoints s
                    WHERE (s.run_id, s.job, s.generation, s.label) = (j.run_id, j.name, j.generation, ?))
            FROM jobs j WHERE %s
            """
                .formatted(Attempts.HELD),
            label,
            claim.run(),
            claim.job(),
            claim.generation(),
            claim.token())
        .query((row, n) -> Optional.ofNullable(row.getString(1)))
        .optional()
        .orElseThrow(() -> new LostClaim(claim))
        .map(json -> new Saved(label, json));
  }

  public <T> Map<String, T> startingWith(Claim claim, String prefix, Class<T> type) {
    Map<String, T> values = new LinkedHashMap<>();
    db.sql(
            """
            SELECT label, value FROM savepoints
            WHERE run_id = ? AND job = ? AND generation = ? AND label >= ? AND label < ? ORDER BY label
            """,
            claim.run(),
            claim.job(),
            claim.generation(),
            prefix,
            prefix + Character.toString(Character.MAX_CODE_POINT))
        .query((row, n) -> new Saved(row.getString("label"), row.getString("value")))
        .list()
        .forEach(saved -> values.put(saved.label(), saved.as(type)));
    return values;
  }

  /** Stores the value unless its label has one, and returns the one that holds. */
  public Saved put(Claim claim, Saved saved) {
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
                          saved.label(),
                          saved.json(),
                          db.now())
                      .update();
              return stored > 0 ? saved : find(claim, saved.label()).orElseThrow();
            });
  }
}
