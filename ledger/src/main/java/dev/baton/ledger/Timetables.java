package dev.baton.ledger;

import dev.baton.definitions.calendar.BusinessCalendar;
import dev.baton.definitions.slot.Timetable;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.Map;

/** Each pipeline's schedule, zone and calendar, as the workers last loaded them. */
public final class Timetables {
  private final Db db;

  Timetables(Db db) {
    this.db = db;
  }

  public void put(String pipeline, Timetable timetable) {
    db.sql(
            """
            INSERT INTO pipelines AS p (name, zone, schedule, calendar, first_seen_at)
            VALUES (?, ?, ?, ?, ?)
            ON CONFLICT (name) DO UPDATE
            SET zone = excluded.zone, schedule = excluded.schedule, calendar = excluded.calendar
            WHERE (p.zone, p.schedule, p.calendar)
              IS DISTINCT FROM (excluded.zone, excluded.schedule, excluded.calendar)
            """,
            pipeline,
            timetable.zone().getId(),
            timetable.schedule(),
            timetable.calendar().equals(BusinessCalendar.EVERY_DAY)
                ? null
                : Json.write(timetable.calendar()),
            db.now())
        .update();
  }

  /** By pipeline, in the order of their names. */
  public Map<String, Timetable> all() {
    Map<String, Timetable> all = new LinkedHashMap<>();
    db.sql("SELECT name, zone, schedule, calendar FROM pipelines ORDER BY name")
        .query(
            row -> {
              String calendar = row.getString("calendar");
              all.put(
                  row.getString("name"),
                  new Timetable(
                      ZoneId.of(row.getString("zone")),
                      row.getString("schedule"),
                      calendar == null
                          ? BusinessCalendar.EVERY_DAY
                          : Json.read(calendar, BusinessCalendar.class)));
            });
    return all;
  }
}
