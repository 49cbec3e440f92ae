package dev.baton.definitions.slot;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimetableTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0 1 * * *         | 2027-01-01T01:00 2027-01-02T01:00 2027-01-03T01:00
          */25 1 * * *      | 2027-01-01T01:00 2027-01-01T01:25 2027-01-01T01:50
          10/25 1 * * *     | 2027-01-01T01:10 2027-01-01T01:35 2027-01-02T01:10
          0 2-9/4,23 * * *  | 2027-01-01T02:00 2027-01-01T06:00 2027-01-01T23:00
          0 23-1 * * *      | 2027-01-01T01:00 2027-01-01T23:00 2027-01-02T00:00
          0 1 * * mon-fri   | 2027-01-01T01:00 2027-01-04T01:00 2027-01-05T01:00
          0 1 * * SUN-MON   | 2027-01-03T01:00 2027-01-04T01:00 2027-01-10T01:00
          0 1 * * SAT-SUN   | 2027-01-02T01:00 2027-01-03T01:00 2027-01-09T01:00
          0 1 * * 0         | 2027-01-03T01:00 2027-01-10T01:00 2027-01-17T01:00
          0 1 * * 7         | 2027-01-03T01:00 2027-01-10T01:00 2027-01-17T01:00
          0 1 * * 0-7       | 2027-01-01T01:00 2027-01-02T01:00 2027-01-03T01:00
          0 1 * * */2       | 2027-01-02T01:00 2027-01-03T01:00 2027-01-05T01:00
          0 1 6 * MON       | 2027-01-04T01:00 2027-01-06T01:00 2027-01-11T01:00
          0 1 */2 * MON     | 2027-01-11T01:00 2027-01-25T01:00 2027-02-01T01:00
          0 1 31 * *        | 2027-01-31T01:00 2027-03-31T01:00 2027-05-31T01:00
          0 1 1 */3 *       | 2027-01-01T01:00 2027-04-01T01:00 2027-07-01T01:00
          0 1 1 JUL,DEC *   | 2027-07-01T01:00 2027-12-01T01:00 2028-07-01T01:00
          00  01 29 2 *     | 2028-02-29T01:00 2032-02-29T01:00 2036-02-29T01:00
          """)
  void cronHasItsOrdinaryMeaning(String schedule, String slots) {
    Timetable timetable = Timetable.of(ZoneOffset.UTC, schedule);

    assertThat(
            Stream.iterate(Instant.parse("2027-01-01T00:00:00Z"), timetable::next)
                .skip(1)
                .limit(3)
                .map(slot -> timetable.runAt("p", slot).id().slot())
                .collect(joining(" ")))
        .isEqualTo(slots);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "daily",
        "@daily",
        "0 1 * *",
        "0 0 1 * * *",
        "60 1 * * *",
        "0 24 * * *",
        "0 1 0 * *",
        "0 1 * 13 *",
        "0 1 * * 8",
        "*/0 1 * * *",
        "0 1- * * *",
        "0 1 L * *",
        "0 1 * * 1#2",
        "0 1 * * 5L",
        "0 1 15W * *",
        "0 1 * * MOO",
        "0 / * * *",
        ", 1 * * *",
        "0 1 ? * *"
      })
  void badCronIsRefusedWithAnExample(String schedule) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Timetable.of(ZoneOffset.UTC, schedule))
        .withMessageContainingAll("\"" + schedule + "\" is not valid cron", "0 1 * * *");
  }

  @ParameterizedTest
  @ValueSource(strings = {"0 1 30 2 *", "0 1 31 4,6 *"})
  void aScheduleThatNeverFiresIsRefused(String schedule) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Timetable.of(ZoneOffset.UTC, schedule))
        .withMessageContaining("never fires");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          America/New_York    | 30 2 * * *     | 2027-03-14 | 03:00-04:00
          America/New_York    | 0,30 2,3 * * * | 2027-03-14 | 03:00-04:00 03:30-04:00
          America/New_York    | 30 1,2 * * *   | 2027-11-07 | 01:30-04:00 02:30-05:00
          Australia/Lord_Howe | 15,45 2 * * *  | 2027-10-03 | 02:30+11:00 02:45+11:00
          Australia/Lord_Howe | 45 1 * * *     | 2027-04-04 | 01:45+11:00
          America/Sao_Paulo   | 0 0 * * *      | 2018-11-04 | 01:00-02:00
          America/Sao_Paulo   | 30 23 * * *    | 2018-02-17 | 23:30-02:00
          Pacific/Apia        | 0 1 * * *      | 2011-12-30 | ''
          Pacific/Apia        | 0 1 * * *      | 2011-12-31 | 00:00+14:00 01:00+14:00
          """)
  void aRepeatedTimeIsTheFirstAndASkippedOneTheEndOfTheGap(
      ZoneId zone, String schedule, LocalDate date, String slots) {
    assertThat(
            Timetable.of(zone, schedule).slotsOn(date).stream()
                .map(slot -> slot.atZone(zone).toOffsetDateTime().toOffsetTime().toString())
                .collect(joining(" ")))
        .isEqualTo(slots);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0 1 * * *  | 2027-01-04 | 06:00 | 2027-01-04T06:00-05:00
          0 1 * * *  | 2027-01-04 | 01:00 | 2027-01-04T01:00-05:00
          0 23 * * * | 2027-01-04 | 06:00 | 2027-01-05T06:00-05:00
          0 1 * * *  | 2027-03-14 | 02:30 | 2027-03-14T03:00-04:00
          30 2 * * * | 2027-03-14 | 02:45 | 2027-03-14T03:00-04:00
          30 2 * * * | 2027-03-14 | 02:15 | 2027-03-15T02:15-04:00
          0 3 * * *  | 2027-03-14 | 02:00 | 2027-03-15T02:00-04:00
          0 1 * * *  | 2027-11-07 | 01:30 | 2027-11-07T01:30-04:00
          45 1 * * * | 2027-11-07 | 01:30 | 2027-11-08T01:30-05:00
          """)
  void aTimeOfDayIsItsFirstOccurrenceFromTheSlot(
      String schedule, LocalDate date, LocalTime time, OffsetDateTime expected) {
    Timetable timetable = Timetable.of(ZoneId.of("America/New_York"), schedule);
    Run run = timetable.runAt("p", timetable.slotsOn(date).get(0));

    assertThat(timetable.timeOf(run, time)).isEqualTo(expected.toInstant());
  }

  @ParameterizedTest
  @CsvSource({
    "0 1 * * *, 2027-01-04T06:00:00Z",
    "0 23 * * *, 2027-01-05T06:00:00Z",
    "0 23 * * SUN, 2027-01-04T06:00:00Z",
    ", 2027-01-04T06:00:00Z"
  })
  void anExtraRunUsesTheTimesOfItsBusinessDate(String schedule, Instant expected) {
    Timetable timetable = Timetable.of(ZoneOffset.UTC, schedule);
    Run extra = timetable.extraAt("p", Instant.parse("2027-01-04T13:00:00Z"));

    assertThat(timetable.timeOf(extra, LocalTime.of(6, 0))).isEqualTo(expected);
  }
}
