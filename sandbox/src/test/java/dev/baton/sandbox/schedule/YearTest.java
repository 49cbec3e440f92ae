package dev.baton.sandbox.schedule;

import static java.util.Comparator.comparing;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.definitions.slot.Run;
import dev.baton.ledger.alert.Event;
import dev.baton.starter.Started;
import dev.baton.workflows.run.Ending;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class YearTest extends ClockCase {
  private static final LocalDate FIRST = LocalDate.of(2027, 1, 1);
  private static final LocalDate LAST = LocalDate.of(2027, 12, 31);
  private static final List<LocalDate> YEAR = FIRST.datesUntil(LAST.plusDays(1)).toList();
  private static final String NO_CALENDAR = "tokyo";

  /** Each pipeline is named for its calendar. */
  private record Region(String name, ZoneId zone, LocalTime slot) {
    Region(String name, String zone, String slot) {
      this(name, ZoneId.of(zone), LocalTime.parse(slot));
    }

    /** Twice in a repeated hour, and at the end of a gap. */
    Stream<Instant> firings(LocalDate date) {
      LocalDateTime time = date.atTime(slot);
      List<ZoneOffset> offsets = zone.getRules().getValidOffsets(time);
      return offsets.isEmpty()
          ? Stream.of(zone.getRules().getTransition(time).getInstant())
          : offsets.stream().map(time::toInstant);
    }
  }

  /** New York's slot is skipped, Toronto's repeated, and Berlin's and Sydney's are both. */
  private static final List<Region> REGIONS =
      List.of(
          new Region("fed", "America/New_York", "02:30"),
          new Region("payments-canada", "America/Toronto", "01:30"),
          new Region("target2", "Europe/Berlin", "02:30"),
          new Region("becs", "Australia/Sydney", "02:30"),
          new Region("brazil", "America/Sao_Paulo", "23:30"),
          new Region(NO_CALENDAR, "Asia/Tokyo", "01:00"));

  @Test
  @Timeout(900)
  void eachRegionRunsOnceOnEachBusinessDayAndOnNoOther() throws IOException {
    List<Map.Entry<Instant, String>> firings = new ArrayList<>();
    for (Region region : REGIONS) {
      String cron = region.slot.getMinute() + " " + region.slot.getHour() + " * * *";
      pipeline(
          region.name,
          region.zone.getId(),
          cron,
          region.name.equals(NO_CALENDAR) ? "" : "calendar: " + region.name);
      YEAR.stream()
          .flatMap(region::firings)
          .forEach(time -> firings.add(Map.entry(time, region.name)));
    }
    firings.sort(comparing(Map.Entry::getKey));
    assertThat(firings).hasSize(6 * 365 + 3);

    List<Started> starts =
        firings.stream().map(firing -> fire(firing.getValue(), firing.getKey())).toList();

    assertThat(starts)
        .map(Started::awaitEnd)
        .allMatch(end -> end.state() == Ending.State.SUCCEEDED);
    for (Region region : REGIONS) {
      List<String> open = businessDays(region.name);
      assertThat(called(region.name)).as(region.name).containsExactlyInAnyOrderElementsOf(open);
      assertThat(
              sandbox.ledger().runs().of(region.name).between(FIRST.minusDays(1), LAST.plusDays(1)))
          .map(Run::asOf)
          .isEqualTo(YEAR.stream().flatMap(date -> region.firings(date).limit(1)).toList());
      assertThat(alerts(Event.SKIPPED))
          .filteredOn(alert -> alert.pipeline().equals(region.name))
          .hasSize(365 - open.size());
    }
  }

  private static List<String> businessDays(String calendar) throws IOException {
    Path table =
        Path.of(
            System.getProperty("baton.root"), "definitions/src/test/resources/closed-weekdays.csv");
    String holidays =
        Files.readAllLines(table).stream()
            .filter(line -> line.startsWith(calendar + ",2027,"))
            .findFirst()
            .orElse("");
    return YEAR.stream()
        .filter(date -> calendar.equals(NO_CALENDAR) || date.getDayOfWeek().getValue() <= 5)
        .map(LocalDate::toString)
        .filter(date -> !holidays.contains(date.substring(5)))
        .toList();
  }
}
