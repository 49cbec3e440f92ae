package dev.baton.definitions.slot;

import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Where matching the wall clock, as Temporal does, is not enough to find a timetable's slots. */
public record ClockChanges(Timetable timetable) {

  /** The slots at the end of a gap, and in the first pass of a repeated hour, in order. */
  public List<Instant> slotsBetween(Instant from, Instant to) {
    ZoneRules rules = timetable.zone().getRules();
    List<Instant> slots = new ArrayList<>();
    for (ZoneOffsetTransition change = rules.nextTransition(from);
        change != null && change.getInstant().isBefore(to);
        change = rules.nextTransition(change.getInstant())) {
      Instant at = change.getInstant();
      Instant first = change.isGap() ? at : at.plus(change.getDuration());
      Instant end = change.isGap() ? at.plusSeconds(1) : at;
      first
          .atZone(timetable.zone())
          .toLocalDate()
          .datesUntil(timetable.dateOf(end.minusSeconds(1)).plusDays(1))
          .flatMap(date -> timetable.slotsOn(date).stream())
          .filter(slot -> !slot.isBefore(first) && slot.isBefore(end))
          .forEach(slots::add);
    }
    return slots;
  }

  /** The slot that a firing is for, in either pass of a repeated hour. Empty for a trigger. */
  public Optional<Instant> slotOf(Instant firing) {
    ZonedDateTime first = firing.atZone(timetable.zone()).withEarlierOffsetAtOverlap();
    return Optional.of(first.toInstant()).filter(timetable.slotsOn(first.toLocalDate())::contains);
  }
}
