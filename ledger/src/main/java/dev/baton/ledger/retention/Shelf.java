package dev.baton.ledger.retention;

import java.util.Locale;

/** The ledger's tables that are archived and purged. No guarantee rests on their old rows. */
public enum Shelf {
  ATTEMPTS("t.run_id, t.job, t.token", "r.pipeline", "r.business_date", Old.RUN),
  SAVEPOINTS(
      "t.run_id, t.job, t.generation, t.label",
      "r.pipeline",
      "r.business_date",
      Old.RUN + " AND " + Old.GENERATION),
  /** One may be about no run, or about one that never started. */
  ALERTS(
      "t.id",
      "t.pipeline",
      "(t.raised_at AT TIME ZONE 'UTC')::date",
      """
      greatest(t.raised_at, t.resolved_at, r.closed_at) < ? AND (r.id IS NULL OR %s)
        AND (t.tier = 'FEED' OR t.resolved_at IS NOT NULL)
        AND NOT EXISTS (SELECT FROM deliveries WHERE alert_id = t.id)"""
          .formatted(Old.FINISHED));

  // Each is SQL about a row t and its run r.
  final String key;
  final String pipeline;
  final String day;

  /** Takes the time before which a row is old. */
  final String old;

  Shelf(String key, String pipeline, String day, String old) {
    this.key = key;
    this.pipeline = pipeline;
    this.day = day;
    this.old = old;
  }

  public String table() {
    return name().toLowerCase(Locale.ROOT);
  }
}
