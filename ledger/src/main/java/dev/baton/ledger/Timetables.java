package dev.baton.ledger;

import dev.baton.definitions.slot.Timetable;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.Map;

/** Each pipeline's schedule and zone, as the workers last loaded them. */
public final class Timetables {
  private final Db db;

  Timetables(Db db) {
    this.db = db;
  }

  public void put(String pipeline, Timetable timetable) {
    db.sql(
            """
            INSERT INTO pipelines AS p (name, zone, schedule, first_seen_at) VALUES (?, ?, ?, ?)
            ON CONFLICT (name) DO UPDATE SET zone = excluded.zone, schedule = excluded.schedule
            WHERE (p.zone, p.schedule) IS DISTINCT FROM (excluded.zone, excluded.schedule)
            """,
            pipeline,
            timetable.zone().getId(),
            timetable.schedule(),
            db.now())
        .update();
  }

  /** By pipeline, in the order of their names. */
  public Map<String, Timetable> all() {
    Map<String, Timetable> all = new LinkedHashMap<>();
    db.sql("SELECT name, zone, schedule FROM pipelines ORDER BY name")
        .query(
            row -> {
              all.put(
                  row.getString("name"),
                  new Timetable(ZoneId.of(row.getString("zone")), row.getString("schedule")));
            });
    return all;
  }
}
