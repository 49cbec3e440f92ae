package dev.baton.definitions.slot;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Seeded random schedules on the days around real clock changes. */
class SlotPropertiesTest {
  private static final List<ZoneId> ZONES =
      Stream.of(
              "America/New_York",
              "Europe/London",
              "Australia/Lord_Howe",
              "America/Sao_Paulo",
              "America/Havana",
              "Atlantic/Azores",
              "Antarctica/Troll")
          .map(ZoneId::of)
          .toList();
  private static final Duration DAY = Duration.ofDays(1);

  record Change(ZoneId zone, Instant at) {}

  private final Random random = new Random(20270104);

  static Stream<Change> changes() {
    return ZONES.stream()
        .flatMap(
            zone ->
                Stream.of("2018-01-01T00:00:00Z", "2018-07-01T00:00:00Z")
                    .map(from -> zone.getRules().nextTransition(Instant.parse(from)))
                    .map(change -> new Change(zone, change.getInstant())));
  }

  @ParameterizedTest
  @MethodSource("changes")
  void aSlotIsTheMomentTheClockFirstReachesAScheduledTime(Change change) {
    for (int i = 0; i < 8; i++) {
      int minute = random.nextInt(60);
      int step = 1 + random.nextInt(3);
      Timetable timetable = Timetable.of(change.zone(), minute + " */" + step + " * * *");
      Instant time = change.at().minus(DAY);
      Instant previous = timetable.latest(time);
      LocalDateTime reached = LocalDateTime.ofInstant(time, change.zone());
      while (time.isBefore(change.at().plus(DAY))) {
        time = time.plusSeconds(60);
        boolean fires = false;
        while (reached.isBefore(LocalDateTime.ofInstant(time, change.zone()))) {
          reached = reached.plusMinutes(1);
          fires |= reached.getMinute() == minute && reached.getHour() % step == 0;
        }
        if (fires) {
          assertThat(timetable.next(previous)).isEqualTo(time);
          assertThat(timetable.latest(time.minusMillis(1))).isEqualTo(previous);
          assertThat(timetable.latest(time)).isEqualTo(time);
          previous = time;
        }
      }
    }
  }

  @ParameterizedTest
  @MethodSource("changes")
  void aRunsIdNamesItAgainUnderAnyLaterTimetable(Change change) {
    Timetable timetable = Timetable.of(change.zone(), "*/20 * * * *");
    List<Run> ledger = new ArrayList<>();
    Instant now = change.at().minusSeconds(7200);
    for (int i = 0; i < 24; i++) {
      now = now.plusSeconds(600);
      String at = random.nextBoolean() ? "now" : null;
      ledger.add(Slots.choose("p", timetable, at, null, now, SlotsTest.over(ledger)));
    }

    for (Run run : ledger) {
      for (Timetable later : List.of(timetable, daily(anyZone()), Timetable.of(anyZone(), null))) {
        assertThat(Slots.choose("p", later, run.id().toString(), null, now, SlotsTest.over(ledger)))
            .isEqualTo(run);
      }
    }
  }

  @ParameterizedTest
  @MethodSource("changes")
  void aDailyPipelineHasOneRunPerDateHoweverItsScheduleMoves(Change change) {
    List<Run> ledger = new ArrayList<>();
    for (int hour = -72; hour < 72; hour += 3) {
      Instant now = change.at().plusSeconds(hour * 3600L);
      Timetable timetable = daily(random.nextBoolean() ? change.zone() : anyZone());
      Run run = Slots.choose("p", timetable, null, null, now, SlotsTest.over(ledger));
      assertThat(run.asOf()).isBeforeOrEqualTo(now);
      if (!ledger.contains(run)) {
        ledger.add(run);
      }
    }

    assertThat(ledger).extracting(Run::businessDate).hasSizeGreaterThan(4).doesNotHaveDuplicates();
  }

  private Timetable daily(ZoneId zone) {
    return Timetable.of(zone, random.nextInt(60) + " " + random.nextInt(24) + " * * *");
  }

  private ZoneId anyZone() {
    return ZONES.get(random.nextInt(ZONES.size()));
  }
}
