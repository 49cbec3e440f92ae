package dev.baton.definitions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.definitions.calendar.BusinessCalendar;
import java.time.Duration;
import java.time.LocalDate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CalendarFilesTest extends InFolder {
  private void pipeline(String key) {
    folder.pipeline("zone: UTC\nschedule: 0 1 * * *\n" + key + "\njobs: {a: {CALL}}");
  }

  @Test
  void aPipelineAddsToAFileThatAddsToABuiltInCalendar() {
    folder.write(
        "shared/bank.calendar.yaml",
        "base: fed\nclosed: [2027-01-05]\nopen: [2027-01-18, 2027-01-09]");
    pipeline("calendar: {base: bank, closed: [2027-01-06, 2027-01-09]}");

    BusinessCalendar calendar = folder.loaded().calendar();

    assertThat(calendar.closedWeekdays(2027))
        .map(LocalDate::toString)
        .startsWith("2027-01-01", "2027-01-05", "2027-01-06", "2027-02-15");
    assertThat(calendar.isOpen(LocalDate.of(2027, 1, 9))).isFalse();
    assertThat(new PipelineFolder(folder.dir()).calendar("bank").isOpen(LocalDate.of(2027, 1, 9)))
        .isTrue();
  }

  @Test
  void anEditToTheCalendarAloneIsSeen() {
    PipelineFolder pipelines = new PipelineFolder(folder.dir());
    LocalDate friday = LocalDate.of(2027, 1, 8);
    pipeline("calendar: own");
    folder.write("own.calendar.yml", "firstYear: 2027\nlastYear: 2027");
    assertThat(pipelines.find("p").calendar().isOpen(friday)).isTrue();

    folder.write(
        "own.calendar.yml", "firstYear: 2027\nlastYear: 2027\nweekend: [friday, saturday]");

    assertThat(pipelines.find("p").calendar().whyClosed(friday)).hasValue("Friday");
    assertThat(pipelines.find("p").calendar().isOpen(friday.plusDays(2))).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      base: fed;closed:;- 2027-01-05;- 2027-02-30 | :4: The calendar: closed must be a date such as
      base: fed;closed:;- 2027-01-05;- 2072-01-06 | :4: The calendar: closed has 2072-01-06, which is outside
      base: fed;closed: 2027-01-05;open: 2027-01-05 | :3: The calendar: open has 2027-01-05, and so has closed
      base: fed;lastYear: 2036 | :2: The calendar: lastYear is outside the years of fed
      firstYear: 2028;lastYear: 2027 | :2: The calendar: lastYear is before firstYear
      closed: [2027-01-05] | :1: The calendar must have a base, or firstYear and lastYear
      base: own | :1: The calendar: base must be one of becs, brazil, fed
      base: fed;close: [] | :2: The calendar has an unknown key "close". Did you mean "closed"?
      """)
  void aFaultyCalendarStopsOnlyItsPipelines(String lines, String fault) {
    folder.write("own.calendar.yaml", lines.replace(';', '\n'));
    folder.write("other.yaml", "name: other\njobs: {a: {CALL}}");
    pipeline("calendar: own");

    assertThat(folder.fault()).startsWith("own.calendar.yaml" + fault);
    assertThat(new PipelineFolder(folder.dir()).load().pipelines())
        .map(Pipeline::name)
        .containsExactly("other");
    assertThatThrownBy(folder::loaded).hasMessageContaining(fault);
  }

  @Test
  void aFileCannotTakeTheNameOfAnotherCalendar() {
    pipeline("calendar: fed");
    folder.write("fed.calendar.yaml", "base: becs");
    folder.write("a/own.calendar.yaml", "base: fed").write("b/own.calendar.yaml", "base: becs");

    assertThat(folder.faults()).hasSize(2).allMatch(fault -> fault.contains("is also that of"));
    assertThatThrownBy(folder::loaded).hasMessageContaining("a built-in calendar");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      calendar: target | There is no calendar "target". Did you mean "target2"?
      calendar: | calendar.base has no value
      calendar: [fed, becs] | calendar.base must be a name
      calendar: {closed: [2027-01-05]} | calendar must have a base
      calendar: {base: fed, open: [2020-01-04]} | calendar.open has 2020-01-04, which is outside
      catchUp: all | catchUp must be latest, or a duration
      catchUp: 10s | catchUp must be latest, or a duration
      """)
  void aFaultInThePipelineNamesItsLine(String key, String fault) {
    pipeline(key);

    assertThat(folder.fault()).startsWith("p.yaml:4: " + fault);
  }

  @Test
  void aCalendarNeedsAZoneAndCatchUpASchedule() {
    folder.pipeline("calendar: fed\ncatchUp: latest\njobs: {a: {CALL}}");

    assertThat(String.join("\n", folder.faults()))
        .contains("has a calendar, so it must have a zone", "catchUp has no schedule");
  }

  @Test
  void catchUpIsADayUnlessItSaysOtherwise() {
    pipeline("");
    assertThat(folder.loaded().catchUp().window()).isEqualTo(Duration.ofHours(24));
    pipeline("catchUp: 90m");
    assertThat(folder.loaded().catchUp().window()).isEqualTo(Duration.ofMinutes(90));
    assertThat(folder.loaded().polls()).isFalse();
    pipeline("catchUp: latest");
    assertThat(folder.loaded().polls()).isTrue();
  }
}
