package dev.baton.definitions.slot;

import static java.util.Comparator.comparing;

import dev.baton.workflows.RunId;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * One date's slots, matched with its recorded runs. A recorded run that is no longer on the
 * schedule stands in for a slot, so that moving the schedule does not repeat the day.
 */
final class BusinessDay {
  private final Map<Instant, Run> bySlot = new TreeMap<>();
  private final List<Run> moved;

  BusinessDay(String pipeline, Timetable timetable, LocalDate date, List<Run> recorded) {
    Map<RunId, Run> unmatched = new LinkedHashMap<>();
    recorded.stream()
        .filter(run -> !run.extra() && run.businessDate().equals(date))
        .forEach(run -> unmatched.put(run.id(), run));
    TreeSet<Instant> free = new TreeSet<>();
    for (Instant slot : timetable.slotsOn(date)) {
      Run fresh = timetable.runAt(pipeline, slot);
      // By id and not by instant: after a change of zone, the id is taken all the same.
      Run known = unmatched.remove(fresh.id());
      bySlot.put(slot, known == null ? fresh : known);
      if (known == null) {
        free.add(slot);
      }
    }
    moved = List.copyOf(unmatched.values());
    if (moved.size() == bySlot.size() && free.size() == bySlot.size()) {
      // The whole day moved, and may have moved further than its slots are apart.
      moved.forEach(run -> bySlot.put(free.pollFirst(), run));
    } else if (!free.isEmpty()) {
      standInForNearest(free);
    }
  }

  /**
   * A run that loses its nearest slot to a nearer run does not take the next: a schedule that was
   * thinned out would lose all its remaining slots of the day.
   */
  private void standInForNearest(NavigableSet<Instant> free) {
    Map<Instant, Run> nearest = new TreeMap<>();
    for (Run run : moved) {
      Instant slot =
          free.descendingSet().stream().min(comparing(s -> distance(s, run))).orElseThrow();
      Comparator<Run> nearer = comparing(r -> distance(slot, r));
      nearest.merge(slot, run, (a, b) -> nearer.compare(a, b) <= 0 ? a : b);
    }
    bySlot.putAll(nearest);
  }

  Run runOf(Instant slot) {
    return Objects.requireNonNull(bySlot.get(slot));
  }

  /** Recorded or not, oldest first, without extra runs. */
  List<Run> runs() {
    return Stream.concat(bySlot.values().stream(), moved.stream())
        .distinct()
        .sorted(comparing(Run::asOf))
        .toList();
  }

  private static Duration distance(Instant slot, Run run) {
    return Duration.between(slot, run.asOf()).abs();
  }
}
