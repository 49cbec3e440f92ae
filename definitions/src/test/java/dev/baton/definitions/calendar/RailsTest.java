package dev.baton.definitions.calendar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.workflows.Refusal;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.ValueSource;

class RailsTest {
  private static final BusinessCalendar FED = Rails.named("fed").orElseThrow();

  @ParameterizedTest
  @CsvFileSource(resources = "/closed-weekdays.csv")
  void everyDayOfTheYearIsAsListed(String name, int year, String listed) {
    BusinessCalendar calendar = Rails.named(name).orElseThrow();
    List<LocalDate> closed =
        Stream.of(listed.split(" ")).map(day -> day(year + "-" + day)).toList();

    assertThat(LocalDate.of(year, 1, 1).datesUntil(LocalDate.of(year + 1, 1, 1)))
        .allSatisfy(
            date ->
                assertThat(calendar.isOpen(date))
                    .as("%s", date)
                    .isEqualTo(date.getDayOfWeek().getValue() <= 5 && !closed.contains(date)));
    assertThat(calendar.closedWeekdays(year)).isEqualTo(closed);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2024-03-31",
        "2025-04-20",
        "2028-04-16",
        "2029-04-01",
        "2030-04-21",
        "2031-04-13",
        "2032-03-28",
        "2033-04-17",
        "2034-04-09",
        "2035-03-25"
      })
  void easterIsRightInTheOtherYears(LocalDate sunday) {
    assertThat(Rails.named("target2").orElseThrow().whyClosed(sunday.plusDays(1)))
        .hasValue("Easter Monday");
  }

  @Test
  void aChristmasOnASundayClosesTwoWeekdays() {
    assertThat(Rails.named("becs").orElseThrow().closedWeekdays(2033))
        .endsWith(day("2033-12-26"), day("2033-12-27"));
  }

  @Test
  void businessDaysPassOverWeekendsAndHolidays() {
    assertThat(FED.plusBusinessDays(day("2027-01-15"), 1)).isEqualTo("2027-01-19");
    assertThat(FED.plusBusinessDays(day("2027-01-16"), 2)).isEqualTo("2027-01-20");
    assertThat(FED.plusBusinessDays(day("2027-01-19"), -1)).isEqualTo("2027-01-15");
    assertThat(FED.plusBusinessDays(day("2027-01-15"), 0)).isEqualTo("2027-01-15");
    assertThat(FED.plusBusinessDays(day("2027-01-16"), 0)).isEqualTo("2027-01-19");
  }

  @Test
  void aDateOutsideTheYearsIsAnErrorEvenOnAWeekend() {
    assertThatThrownBy(() -> FED.isOpen(day("2023-12-31")))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("fed covers 2024 to 2035");
    assertThatThrownBy(() -> FED.plusBusinessDays(day("2035-12-31"), 1))
        .hasMessageContaining("whether 2036-01-01 is open");
  }

  @Test
  void theEndIsAnnouncedNinetyDaysAhead() {
    assertThat(FED.runningOut(day("2035-10-02"))).isEmpty();
    assertThat(FED.runningOut(day("2035-10-03"))).isPresent();
  }

  private static LocalDate day(String text) {
    return LocalDate.parse(text);
  }
}
