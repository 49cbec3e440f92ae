package dev.baton.ledger.watch;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What the watchdog knows of one pipeline.
 *
 * @param timetable the zone and schedule, as text
 * @param since when that timetable was first seen. Nothing earlier is late
 * @param slotsThrough each slot up to here has a run, or a finding, or needed neither
 * @param loadedBy the worker that last found the definition in order
 */
public record Watch(
    String timetable,
    Instant since,
    Instant slotsThrough,
    String loadedBy,
    Instant loadedAt,
    Instant judgedAt,
    @Nullable Instant removedAt) {

  public static Watch begun(String timetable, Instant since) {
    // A slot that falls exactly on `since` is expected.
    return new Watch(timetable, since, since.minusMillis(1), "", since, since, null);
  }

  public Watch loaded(String worker, Instant now) {
    return new Watch(timetable, since, slotsThrough, worker, now, judgedAt, null);
  }

  public Watch removed(Instant now) {
    return new Watch(timetable, since, slotsThrough, loadedBy, loadedAt, judgedAt, now);
  }

  public Watch judged(Instant through, Instant now) {
    return new Watch(timetable, since, through, loadedBy, loadedAt, now, removedAt);
  }
}
