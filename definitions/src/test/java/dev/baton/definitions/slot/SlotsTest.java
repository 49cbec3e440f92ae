package dev.baton.definitions.slot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.workflows.Refusal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SlotsTest {
  private static final ZoneId TOKYO = ZoneId.of("Asia/Tokyo");
  private static final String DAILY = "0 1 * * *";

  private final List<Run> ledger = new ArrayList<>();
  private Instant now = instant("2027-01-05T13:22:05.123456+09:00");
  private ZoneId zone = TOKYO;

  @ParameterizedTest
  @CsvSource({
    ", 2027-01-05T01:00",
    "' ', 2027-01-05T01:00",
    "2027-01-04, 2027-01-04T01:00",
    "2027-01-04T01:00, 2027-01-04T01:00",
    "2027-01-04 00:59:59.999, 2027-01-03T01:00",
    "2027-01-03T16:00:00Z, 2027-01-04T01:00",
    "2027-01-03 16:00:00 UTC, 2027-01-04T01:00",
    "2027-01-03t15:59z, 2027-01-03T01:00",
    "2027-01-03 11:00:00-05, 2027-01-04T01:00",
    "2027-01-04 01:00:00 +0900, 2027-01-04T01:00",
    "1798992000, 2027-01-04T01:00",
    "1798991999.5, 2027-01-03T01:00",
    "nightly/2027-01-04T01:00, 2027-01-04T01:00",
    "2027-01-06T00:30, 2027-01-05T01:00",
    "now, 2027-01-05T13:22:05.123"
  })
  void atNamesARun(String at, String slot) {
    assertThat(choose(DAILY, at).id()).hasToString("nightly/" + slot);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0 1 * * *   | 20270104               | needs dashes to be a date: 2027-01-04
          0 1 * * *   | 1798992000000          | in seconds it is 1798992000
          0 1 * * *   | 0                      | Give a date (2027-01-04)
          0 1 * * *   | 202701040100           | Give a date
          0 1 * * *   | 1970-01-01             | from the year 2000 on
          0 1 * * *   | yesterday              | Give a date
          0 1 * * *   | 2027-02-30             | not a date or time that exists
          0 1 * * *   | 2027-01-04T25:00       | not a date or time that exists
          0 1 * * *   | other/2027-01-04T01:00 | is not a run of nightly
          0 1 * * *   | 2027-01-06             | future. Give at 2027-01-05T01:00
          0 1 * * *   | 2027-01-06T01:00       | future. Give at 2027-01-05T01:00
          0 1 * * 1-5 | 2027-01-03             | one of 2027-01-01T01:00, 2027-01-04T01:00,
          0 1 * * 1   | 2027-01-05             | one of 2027-01-04T01:00, or "now"
          0 1,9 * * * | 2027-01-04             | as at: 2027-01-04T01:00, 2027-01-04T09:00.
          * * * * *   | 2027-01-04             | 2027-01-04T00:04, ... 2027-01-04T23:59.
                      | 2027-01-04             | no run on 2027-01-04. Give at "now"
                      | 2027-01-06T00:00       | future. Give a past time
          """)
  void aRefusalSaysWhatToType(String schedule, String at, String advice) {
    assertThatThrownBy(() -> choose(schedule, at))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(advice);
  }

  @Test
  void theNominalTimeCountsOnlyWithoutAt() {
    Instant nominal = instant("2027-01-02T01:00+09:00");

    assertThat(choose(DAILY, null, nominal).asOf()).isEqualTo(nominal);
    assertThat(choose(DAILY, "2027-01-04", nominal).id().slot()).isEqualTo("2027-01-04T01:00");
  }

  @Test
  void aScheduleWhoseClockIsSlightlyAheadStillGetsItsSlot() {
    Instant nominal = instant("2027-01-06T01:00+09:00");
    assertThatThrownBy(() -> choose(DAILY, null, nominal)).hasMessageContaining("future");

    now = nominal.minusSeconds(2);

    assertThat(choose(DAILY, null, nominal).asOf()).isEqualTo(nominal);
  }

  @Test
  void anExtraRunIsMatchedOnlyByItsTextOrInstant() {
    Run extra = start(DAILY, "now");
    now = now.plusSeconds(60);

    assertThat(extra.asOf()).isEqualTo("2027-01-05T04:22:05.123Z");
    assertThat(choose(DAILY, "2027-01-05T13:22:05.123")).isSameAs(extra);
    assertThat(choose(DAILY, "2027-01-05T04:22:05.123Z")).isSameAs(extra);
    for (String at : new String[] {null, "2027-01-05", "2027-01-05T13:22:06"}) {
      assertThat(choose(DAILY, at).id().slot()).isEqualTo("2027-01-05T01:00");
    }
  }

  @Test
  void anExtraRunOnTheDotDoesNotTakeTheSlot() {
    now = instant("2027-01-05T01:00+09:00");

    assertThat(start(DAILY, "now").id().slot()).isEqualTo("2027-01-05T01:00:00.000");
    assertThat(choose(DAILY, "2027-01-05T01:00").extra()).isFalse();
    assertThat(choose(DAILY, "2027-01-05T01:00:00.000").extra()).isTrue();
  }

  @Test
  void onlyTheSecondPassOfARepeatedHourCarriesItsOffset() {
    zone = ZoneId.of("America/New_York");
    now = instant("2027-11-07T01:30-04:00");
    assertThat(choose(DAILY, "now").id().slot()).isEqualTo("2027-11-07T01:30:00.000");
    now = instant("2027-11-07T01:30-05:00");
    assertThat(choose(DAILY, "now").id().slot()).isEqualTo("2027-11-07T01:30:00.000-05:00");
  }

  @ParameterizedTest
  @CsvSource({
    "0 3 * * *, Asia/Tokyo",
    "30 0 * * *, Asia/Tokyo",
    "0 1 * * *, America/Los_Angeles",
    "0 16 * * *, UTC"
  })
  void movingTheScheduleDoesNotRepeatADay(String moved, ZoneId newZone) {
    Run old = start(DAILY, "2027-01-04");
    zone = newZone;
    Instant slot = Timetable.of(zone, moved).slotsOn(LocalDate.of(2027, 1, 4)).get(0);

    assertThat(choose(moved, "2027-01-04")).isSameAs(old);
    assertThat(choose(moved, "2027-01-04T01:00")).isSameAs(old);
    assertThat(choose(moved, null, slot)).isSameAs(old);
  }

  @Test
  void todaysRunIsTheLatestAlthoughItsSlotMovedToTheEvening() {
    Run today = start(DAILY, null);

    assertThat(choose("0 22 * * *", null)).isSameAs(today);
    assertThat(choose("0 22 * * *", "2027-01-05")).isSameAs(today);
  }

  @Test
  void aDayOfSeveralRunsMovesAsAWhole() {
    Run first = start("0 1,13 * * *", "2027-01-04T01:00");
    Run second = start("0 1,13 * * *", "2027-01-04T13:00");

    assertThat(choose("0 8,20 * * *", "2027-01-04T08:00")).isSameAs(first);
    assertThat(choose("0 8,20 * * *", "2027-01-04T20:00")).isSameAs(second);
  }

  @Test
  void oneRecordedRunStandsInForOneSlotOfAnHourlyPipeline() {
    Run old = start("10 1 * * *", "2027-01-04");

    assertThat(choose("0 * * * *", "2027-01-04T01:00")).isSameAs(old);
    assertThat(choose("0 * * * *", "2027-01-04T02:00").id().slot()).isEqualTo("2027-01-04T02:00");
    assertThatThrownBy(() -> choose("0 * * * *", "2027-01-04")).hasMessageContaining("24 slots");
  }

  @Test
  void aThinnedScheduleKeepsTheRestOfItsDay() {
    for (int minute = 10; minute < 60; minute += 10) {
      start("*/10 * * * *", "2027-01-04T00:" + minute);
    }

    assertThat(choose("0 * * * *", "2027-01-04T02:00")).isNotIn(ledger);
  }

  @Test
  void withNoScheduleATimeIsAnExtraRunAndADateItsOneRun() {
    Run past = start(null, "2027-01-05T09:00");

    assertThat(past.id().slot()).isEqualTo("2027-01-05T09:00:00.000");
    assertThat(choose(null, "2027-01-05T09:00")).isSameAs(past);
    assertThat(choose(null, "2027-01-05")).isSameAs(past);

    start(null, null);

    assertThatThrownBy(() -> choose(null, "2027-01-05"))
        .hasMessageContaining("2027-01-05T09:00:00.000, 2027-01-05T13:22:05.123");
  }

  private Run start(String schedule, String at) {
    Run run = choose(schedule, at);
    ledger.add(run);
    return run;
  }

  private Run choose(String schedule, String at) {
    return choose(schedule, at, null);
  }

  private Run choose(String schedule, String at, Instant nominal) {
    return Slots.choose("nightly", Timetable.of(zone, schedule), at, nominal, now, over(ledger));
  }

  static RecordedRuns over(List<Run> runs) {
    return (from, to) ->
        runs.stream()
            .filter(run -> !run.businessDate().isBefore(from) && !run.businessDate().isAfter(to))
            .toList();
  }

  private static Instant instant(String text) {
    return OffsetDateTime.parse(text).toInstant();
  }
}
