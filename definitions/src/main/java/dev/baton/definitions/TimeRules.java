package dev.baton.definitions;

import dev.baton.definitions.slot.Timetable;
import dev.baton.definitions.yaml.Place;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Checks the zone and the schedule, and that no node's times rule each other out. */
final class TimeRules {
  private enum Time {
    NOT_BEFORE("notBefore"),
    START_BY("startBy"),
    CUTOFF("cutoff");

    private final String key;

    Time(String key) {
      this.key = key;
    }

    @Nullable LocalTime of(Draft node) {
      return switch (this) {
        case NOT_BEFORE -> node.keys.notBefore();
        case START_BY -> node.keys.startBy();
        case CUTOFF -> node.keys.cutoff();
      };
    }
  }

  private final List<LocalTime> slots;
  private final boolean scheduled;

  private TimeRules(@Nullable String schedule) {
    scheduled = schedule != null;
    slots =
        scheduled ? slotTimes(Timetable.of(ZoneOffset.UTC, schedule)) : List.of(LocalTime.MIDNIGHT);
  }

  /** The pipeline's timetable, unless its schedule is at fault. */
  static Optional<Timetable> check(Keys.OfPipeline keys, List<Draft> nodes) {
    Place top = nodes.get(0).place;
    List<Draft> timed = nodes.stream().filter(n -> !n.keys.times().equals(Times.NONE)).toList();
    if (!top.keys().contains("zone") && keys.calendar() != null && keys.schedule() == null) {
      top.fault("has a calendar, so it must have a zone, such as zone: Asia/Tokyo.");
    } else if (!top.keys().contains("zone") && (keys.schedule() != null || !timed.isEmpty())) {
      top.fault(
          "has a schedule or a time of day, so it must have a zone, such as zone: Asia/Tokyo.");
    }
    Timetable timetable;
    try {
      timetable =
          Timetable.of(keys.zone() != null ? keys.zone() : ZoneId.of("UTC"), keys.schedule());
    } catch (IllegalArgumentException e) {
      top.context().fault(top.at("schedule").line(), String.valueOf(e.getMessage()));
      return Optional.empty();
    }
    if (!timed.isEmpty()) {
      timed.forEach(new TimeRules(keys.schedule())::check);
    }
    return Optional.of(timetable);
  }

  private void check(Draft node) {
    for (Draft above : node.upwards()) {
      checkOrder(node, Time.NOT_BEFORE, above, Time.CUTOFF);
      checkOrder(above, Time.NOT_BEFORE, node, Time.START_BY);
      checkOrder(node, Time.START_BY, above, Time.CUTOFF);
      if (above != node) {
        checkOrder(above, Time.NOT_BEFORE, node, Time.CUTOFF);
      }
    }
  }

  private void checkOrder(Draft first, Time earlier, Draft second, Time later) {
    LocalTime from = earlier.of(first);
    LocalTime to = later.of(second);
    if (from == null || to == null) {
      return;
    }
    for (LocalTime slot : slots) {
      if (secondsAfter(slot, from) > secondsAfter(slot, to)) {
        String whose =
            first == second ? "its " + later.key : "the " + later.key + " of " + second.name;
        String counted = scheduled ? "the slot at " + slot : "midnight, as there is no schedule";
        first
            .place
            .at(earlier.key)
            .fault(
                "%s is after %s, %s. Each means its first occurrence from %s. Move one of them."
                    .formatted(from, whose, to, counted));
        return;
      }
    }
  }

  private static int secondsAfter(LocalTime slot, LocalTime time) {
    return Math.floorMod(time.toSecondOfDay() - slot.toSecondOfDay(), 24 * 60 * 60);
  }

  /**
   * Cron fires at the same times on each day that it fires, and in UTC no clock change hides one.
   */
  private static List<LocalTime> slotTimes(Timetable utc) {
    LocalDate day =
        LocalDate.ofInstant(utc.next(Instant.parse("2027-01-01T00:00:00Z")), ZoneOffset.UTC);
    return utc.slotsOn(day).stream()
        .map(slot -> LocalTime.ofInstant(slot, ZoneOffset.UTC))
        .toList();
  }
}
