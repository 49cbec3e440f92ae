package dev.baton.sandbox.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.baton.sandbox.Shell;
import dev.baton.sandbox.Shell.Reply;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class BackfillTest extends ClockCase {
  private Shell shell;

  @BeforeEach
  void oneDayIsDone() {
    shell = new Shell(sandbox);
    pipeline("p", "UTC", "0 2 * * *", "calendar: fed");
    sandbox.run("p", "2026-12-23");
  }

  @Test
  void itGoesOnPastAFailureAndARepeatDoesOnlyThat() throws IOException {
    shell.type("abandon", "p", "--at", "2026-12-29", "--reason", "no data");
    service.fail("/p/2026-12-24", 400, 1);

    Reply plan = shell.type("backfill", "p", "2026-12-22", "2027-01-04", "--dry-run");
    assertThat(plan.out())
        .startsWith("p/2026-12-22T02:00  to do\np/2026-12-23T02:00  done before\n")
        .endsWith(": 5 to do, 1 done before, 6 closed, 1 abandoned.\n");
    assertThat(called("p")).hasSize(1);

    Reply first = shell.type("backfill", "p", "2026-12-22", "2027-01-04");
    assertThat(first.exit()).isEqualTo(1);
    assertThat(first.out())
        .contains("p/2026-12-24T02:00  failed  2/5", "4 succeeded, 1 failed.")
        .doesNotContain("\033");

    Reply second = shell.type("backfill", "p", "2026-12-22", "2027-01-04", "--json");
    assertThat(second.exit()).isZero();
    assertThat(new ObjectMapper().readTree(second.out()).at("/runs/2/state").asText())
        .isEqualTo("succeeded");
    assertThat(called("p"))
        .map(date -> date.substring(8))
        .containsExactly("23", "22", "24", "28", "30", "31", "24");
  }

  @Test
  void itKeepsToItsCapAndARepeatRejoinsWhatAnInterruptLeftOpen() throws Exception {
    List<String> held = List.of("/p/2026-12-28", "/p/2026-12-29");
    held.forEach(service::hold);
    String[] command = {"backfill", "p", "2026-12-28", "2026-12-31", "--concurrency", "2"};
    FutureTask<Reply> interrupted = new FutureTask<>(() -> shell.type(command));
    Thread thread = new Thread(interrupted);
    thread.start();
    for (String path : held) {
      service.awaitCalls(path, 1);
    }
    thread.interrupt();
    thread.join();
    assertThat(interrupted.get().out().lines().filter(line -> line.endsWith("started"))).hasSize(2);
    held.forEach(service::release);

    Reply again = shell.with("BATON_TERMINAL_ROWS", "40").type(command);

    assertThat(again.exit()).isZero();
    assertThat(again.out()).contains("[" + "#".repeat(30) + "]");
    assertThat(called("p")).hasSize(5).doesNotHaveDuplicates();
  }

  @Test
  void badInputIsRefusedBeforeAnyStart() {
    pipeline("often", "UTC", "* * * * *", "");
    sandbox.run("often", null);

    assertThat(refusal("p 2026-12-31 2026-12-01")).contains("is after TO");
    assertThat(refusal("p 2026-12-31 2027-01-05")).contains("in the future");
    assertThat(refusal("p 2026-02-30 2026-12-01")).contains("FROM must be a date");
    assertThat(refusal("p 2023-12-29 2024-01-03")).contains("covers 2024 to 2035");
    assertThat(refusal("p 2026-12-01 2026-12-02 --concurrency 0")).contains("from 1 to 50");
    assertThat(refusal("q 2026-12-01 2026-12-02")).contains("The ledger knows: often, p");
    assertThat(refusal("often 2000-01-01 2026-12-02"))
        .contains("limit of 2000 slots", "before 2000-01-02");
    assertThat(service.calls()).hasSize(2);
  }

  private String refusal(String arguments) {
    Reply reply =
        shell.type(Stream.of(("backfill " + arguments).split(" ")).toArray(String[]::new));
    assertThat(reply.exit()).isEqualTo(2);
    return reply.err();
  }
}
