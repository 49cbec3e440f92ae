package dev.baton.sandbox.schedule;

import static dev.baton.sandbox.ResultAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.ledger.RunRecord.State;
import dev.baton.ledger.alert.Event;
import dev.baton.sandbox.Shell;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ClosedDayTest extends ClockCase {
  @Test
  void aClosedDayIsSkippedAndAnnouncedOnceUntilAPersonInsists() {
    pipeline("p", "UTC", "0 1 * * *", "calendar: fed");

    assertThat(sandbox.run("p", "2027-01-01"))
        .succeeded()
        .says("is skipped", "(New Year's Day)", "--redo p");
    assertThat(sandbox.redo("p", "2027-01-01", "call")).says("is skipped");
    assertThat(sandbox.run("p", "2027-01-01T01:00")).says("is skipped");
    assertThat(new Shell(sandbox).type("run", "p", "--at", "2027-01-01", "--json").out())
        .contains("\"state\":\"skipped\"");
    assertThat(state("p/2027-01-01T01:00")).isEqualTo(State.SKIPPED);
    assertThat(alerts(Event.SKIPPED)).hasSize(1);
    assertThat(called("p")).isEmpty();

    service.fail("/p/2027-01-01", 400, 1);
    assertThat(sandbox.redo("p", "2027-01-01", "p")).halted("call");
    assertThat(sandbox.run("p", "2027-01-01")).succeeded().done("call");
  }

  @Test
  void aMendedCalendarLetsASkippedDayRunAndAnEndedOneRefuses() {
    pipeline("p", "UTC", "0 1 * * *", "calendar: own");
    sandbox.file("own.calendar.yaml", "base: fed\nclosed: 2027-01-04");
    assertThat(sandbox.run("p", "now")).says("is skipped");
    assertThat(sandbox.run("p", "2027-01-04")).says("is skipped");
    assertThat(alerts(Event.SKIPPED)).hasSize(1);

    sandbox.file("own.calendar.yaml", "base: fed\nlastYear: 2026");
    assertThat(sandbox.run("p", "2027-01-04")).refused("own covers 2024 to 2026");
    assertThat(
            new Shell(sandbox)
                .type(
                    "validate",
                    sandbox.worker().getEnvironment().getRequiredProperty("baton.pipelines"))
                .out())
        .contains("warning: The calendar own ends with 2026");

    sandbox.file("own.calendar.yaml", "base: fed");
    assertThat(sandbox.run("p", "2027-01-04")).done("call");
  }

  @Test
  void onMondayMorningTheLatestSlotIsTheLastOpenDays() {
    pipeline("p", "UTC", "0 18 * * *", "calendar: fed");

    assertThat(sandbox.await(fire("p", Instant.parse("2027-01-03T18:00:00Z"))))
        .says("p/2027-01-03T18:00 is skipped");
    assertThat(sandbox.run("p", null)).says("p/2026-12-31T18:00 succeeded");
    assertThat(sandbox.await(fire("p", Instant.parse("2027-01-04T01:29:07Z"))))
        .says("p/2026-12-31T18:00 succeeded");
    assertThat(new Shell(sandbox).type("status", "p").out()).startsWith("p/2026-12-31T18:00");
  }

  @Test
  void theCommandPrintsClosedWeekdays() {
    Shell shell = new Shell(sandbox, Map.of());

    assertThat(shell.type("calendar", "target2", "2027"))
        .isEqualTo(new Shell.Reply(0, "2027-01-01\n2027-03-26\n2027-03-29\n", ""));
    assertThat(shell.type("calendar", "fed", "2036").err()).contains("covers 2024 to 2035");
    assertThat(shell.type("calendar", "brasil", "2027").err()).contains("Did you mean \"brazil\"?");
  }
}
