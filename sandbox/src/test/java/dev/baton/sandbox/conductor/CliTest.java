package dev.baton.sandbox.conductor;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.baton.sandbox.Shell;
import java.sql.Connection;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CliTest extends ConductorCase {
  private Shell baton;

  @BeforeEach
  void define() {
    pipeline("calls: { jobs: { a: { CALL(a) } } }\nb: { needs: [calls], CALL(b) }");
    baton = new Shell(sandbox);
  }

  @Test
  void aHaltIsFollowedInPlainLinesAndASkipRecoversIt() {
    service.fail("/a", 403);

    Shell.Reply halted = baton.type("run", "p", "--at", DAY);
    assertThat(halted.exit()).isEqualTo(1);
    assertThat(halted.out())
        .containsPattern("(?m)^a  halted .*403")
        .contains("baton run p --at 2027-01-04T01:00")
        .doesNotContain("\033");

    Shell.Reply skipped =
        baton.type("skip", "p", "a", "--reason", "@partner is down", "--by", "on-call");
    assertThat(skipped.exit()).isZero();
    assertThat(skipped.out()).contains("Skipped by on-call: @partner is down", "succeeded");
    assertThat(baton.type("status", RUN.toString()).out())
        .containsPattern("(?m)^    a +skipped")
        .containsPattern("(?m)^  b +done");
    assertThat(baton.type("status").out()).startsWith(RUN + "  succeeded  2 of 2 jobs");
  }

  @Test
  void aTerminalGetsATree() {
    Shell.Reply reply =
        baton.with("BATON_TERMINAL_ROWS", "24").with("NO_COLOR", "1").type("run", "p");

    assertThat(reply.out()).contains("\033[J").containsPattern("\n  calls +done\n    a +done");
  }

  @Test
  void jsonIsTheOnlyOutputWhateverHappens() throws Exception {
    JsonNode run = json(0, "run", "p", "--json");
    assertThat(run.path("state").asText()).isEqualTo("succeeded");
    assertThat(run.path("at").asText()).isEqualTo("2027-01-04T01:00");

    assertThat(json(0, "run", "p", "--redo", "b", "--json").findValuesAsText("generation"))
        .isEqualTo(List.of("1", "2"));
    assertThat(json(0, "status", "p", "--at", "2027-01-03", "--json").path("state").asText())
        .isEqualTo("not_started");
    assertThat(json(0, "cancel", "p", "--json").path("message").asText()).contains("not open");
    assertThat(json(2, "run", "p", "--at", "soon", "--json").path("state").asText())
        .isEqualTo("refused");
    assertThat(json(2, "status", "q", "--json").path("message").asText()).contains("knows: p");
  }

  @Test
  void anOpenRunMustBeCancelledBeforeItIsAbandoned() throws Exception {
    service.hold("/a");
    sandbox.start("p", DAY);
    service.awaitCalls("/a", 1);

    assertThat(
            json(2, "abandon", "p", "--at", DAY, "--reason", "bad data", "--json")
                .path("message")
                .asText())
        .contains("Cancel it first");
    assertThat(json(0, "cancel", "p", "--json").path("state").asText()).isEqualTo("cancelled");
    assertThat(
            json(0, "abandon", "p", "--at", DAY, "--reason", "bad data", "--json")
                .path("state")
                .asText())
        .isEqualTo("abandoned");
    assertThat(baton.type("run", "p").err()).contains("abandoned", "bad data");
  }

  @Test
  void aDetachedStartSucceedsOnlyIfTheRunTakesIt() throws Exception {
    service.hold("/a");
    assertThat(json(0, "run", "p", "--detach", "--json").path("state").asText())
        .isEqualTo("running");
    service.awaitCalls("/a", 1);
    assertThat(baton.type("run", "p", "--detach").out()).contains("is running");

    // A locked run delays the refusal, as a busy ledger would.
    pipeline("calls: { jobs: { a: { CALL(a) } } }");
    CompletableFuture<Shell.Reply> changed;
    try (Connection other = sandbox.ledgerSettings().dataSource().getConnection();
        Statement sql = other.createStatement()) {
      other.setAutoCommit(false);
      sql.execute("SELECT FROM runs FOR NO KEY UPDATE");
      changed = CompletableFuture.supplyAsync(() -> baton.type("run", "p", "--detach"));
      Thread.sleep(1_500);
    }

    assertThat(changed.get().exit()).isEqualTo(2);
    assertThat(changed.get().err()).contains("graph has changed");
    assertThat(baton.type("run", "p", "--redo", "a", "--detach").exit()).isEqualTo(2);
    assertThat(baton.type("cancel", "p").exit()).isZero();
  }

  @Test
  void aSlotThatNeverRanCanBeAbandoned() {
    baton.type("run", "p");

    assertThat(baton.type("abandon", "p", "--reason", "outage").err()).contains("--at");
    assertThat(baton.type("abandon", "p", "--at", "2027-01-02", "--reason", "outage").exit())
        .isZero();
    assertThat(baton.type("run", "p", "--at", "2027-01-02").exit()).isEqualTo(2);
  }

  @Test
  void aRunNeedsOnlyTemporalAndStatusSaysWhatItLacks() {
    Shell bare = baton.with("BATON_LEDGER_URL", "");

    assertThat(bare.type("run", "p").out()).contains("succeeded: 2 jobs done now");
    assertThat(bare.type("status").err()).contains("Set BATON_LEDGER_URL");
  }

  private JsonNode json(int exit, String... arguments) throws Exception {
    Shell.Reply reply = baton.type(arguments);
    assertThat(reply.exit()).as(reply.toString()).isEqualTo(exit);
    assertThat(reply.out()).hasLineCount(1);
    return new ObjectMapper().readTree(reply.out());
  }
}
