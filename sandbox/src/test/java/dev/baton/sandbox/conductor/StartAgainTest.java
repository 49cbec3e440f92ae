package dev.baton.sandbox.conductor;

import static dev.baton.sandbox.ResultAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.ledger.NodeRecord.State;
import dev.baton.ledger.RunRecord;
import dev.baton.workflows.run.RunActivities;
import dev.baton.workflows.run.Start;
import dev.baton.workflows.start.Request;
import io.temporal.client.WorkflowOptions;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** G2 for a run that is closed: plain starts, {@code redo}, {@code only}, skips, abandoning. */
class StartAgainTest extends ConductorCase {
  private static final String JOBS =
      """
      load: { jobs: { a: { CALL(a) }, b: { CALL(b) } } }
      build: { needs: [load], CALL(build) }
      send: { needs: [build], CALL(send) }
      aside: { CALL(aside) }
      """;

  @BeforeEach
  void define() {
    pipeline(JOBS);
  }

  @Test
  void aStartMonthsLaterDoesNoJobEvenIfTheScheduleMoved() {
    assertThat(sandbox.run("p", null)).succeeded().says("5 jobs done now");
    called();
    sandbox.pass(Duration.ofDays(120));
    pipeline("p", "zone: UTC\nschedule: '30 2 * * *'\n", JOBS);

    assertThat(sandbox.run("p", DAY))
        .succeeded()
        .says(RUN.toString(), "0 jobs done now, 5 done before");
    assertThat(called()).isEmpty();
  }

  @Test
  void aStartAfterAHaltDoesOnlyWhatIsLeftWithTheMendedSpec() {
    service.fail("/b", 400);
    assertThat(sandbox.run("p", DAY)).halted("b");
    called();
    pipeline(JOBS.replace("CALL(b)", "CALL(mended)").replace("CALL(a)", "CALL(changed)"));

    assertThat(sandbox.run("p", DAY)).succeeded();
    assertThat(called()).containsExactly("mended", "build", "send");
  }

  @Test
  void redoDoesTheNodesAndAllThatDependsOnThem() {
    sandbox.run("p", DAY);
    called();

    assertThat(sandbox.redo("p", DAY, "a")).succeeded();
    assertThat(called()).containsExactly("a", "build", "send");
    assertThat(sandbox.redo("p", DAY, "p")).succeeded();
    assertThat(called()).containsExactlyInAnyOrder("a", "b", "build", "send", "aside");
  }

  @Test
  void aRequestThatTemporalRetriesRaisesTheGenerationOnce() {
    sandbox.run("p", DAY);
    called();
    var start =
        new Start(
            "one-request",
            RUN,
            Instant.EPOCH,
            ZoneOffset.UTC,
            false,
            false,
            List.of("build"),
            List.of());
    var desk = sandbox.worker().getBean(RunActivities.class);

    desk.open(start);
    desk.open(start);

    assertThat(sandbox.ledger().jobs().tree(RUN).node("build").work().generation()).isEqualTo(2);
  }

  @Test
  void onlyDoesJustTheNodesAndLeavesTheirDependentsForTheNextStart() {
    sandbox.run("p", DAY);
    called();

    assertThat(sandbox.only("p", DAY, "build"))
        .succeeded()
        .in(State.LEFT_OUT, "send")
        .done("aside");
    assertThat(called()).containsExactly("build");
    assertThat(sandbox.ledger().runs().find(RUN).orElseThrow().state())
        .isEqualTo(RunRecord.State.PARTIAL);
    assertThat(sandbox.run("p", DAY)).succeeded();
    assertThat(called()).containsExactly("send");
  }

  @Test
  void onlyIsRefusedWhenItsNeedsWouldNotBeDone() {
    assertThat(sandbox.only("p", DAY, "build")).refused("build must wait for a, b");
    assertThat(sandbox.ledger().runs().find(RUN)).isEmpty();
    sandbox.run("p", DAY);

    assertThat(sandbox.only("p", DAY, "a", "send"))
        .refused("send must wait for build")
        .done("a", "send");
  }

  @Test
  void aSkipFreesDependentsAndHoldsUntilTheJobItselfIsRedone() {
    service.fail("/build", 400);
    sandbox.run("p", DAY);
    skip("build");
    called();

    assertThat(sandbox.run("p", DAY)).succeeded().in(State.SKIPPED, "build");
    assertThat(called()).containsExactly("send");
    assertThat(sandbox.redo("p", DAY, "a")).succeeded();
    assertThat(called()).containsExactly("a", "send");
    service.mend("/build");
    assertThat(sandbox.redo("p", DAY, "build")).succeeded();
    assertThat(called()).containsExactly("build", "send");
  }

  @Test
  void skippingTheMiddleOfAChainDoesNotLetItsEndOvertakeItsBeginning() {
    service.fail("/a", 400);
    sandbox.run("p", DAY);
    skip("build");

    assertThat(sandbox.run("p", DAY)).halted("a").notStarted("send");
  }

  @Test
  void aDoneJobCannotBeSkipped() {
    sandbox.run("p", DAY);

    assertThatThrownBy(() -> skip("build")).hasMessageContaining("nothing to skip");
  }

  @Test
  void aChangedGraphIsTakenAndARemovedJobThatComesBackIsStillDone() {
    sandbox.run("p", DAY);
    called();

    pipeline(JOBS.replace("aside", "added"));
    assertThat(sandbox.run("p", DAY)).succeeded();
    pipeline(JOBS);
    assertThat(sandbox.run("p", DAY)).succeeded().done("aside");

    assertThat(called()).containsExactly("added");
  }

  @Test
  void anAbandonedRunCannotBeStarted() {
    service.fail("/a", 400);
    sandbox.run("p", DAY);
    sandbox
        .ledger()
        .steering()
        .abandon(sandbox.ledger().runs().find(RUN).orElseThrow().run(), SIGNED);
    called();

    assertThat(sandbox.redo("p", DAY, "p")).refused("abandoned by on-call: the partner is down");
    assertThat(called()).isEmpty();
  }

  @Test
  void nowIsAnExtraRunThatItsPrintedAtRejoins() {
    sandbox.run("p", DAY);

    var extra = sandbox.run("p", "now");
    assertThat(extra).succeeded().says("5 jobs done now");
    assertThat(sandbox.run("p", extra.run().slot()))
        .says(extra.run().toString(), "0 jobs done now");
  }

  @Test
  void aStartMayHaveTheRunsOwnId() {
    var options = WorkflowOptions.newBuilder().setWorkflowId(RUN.toString());

    var end = sandbox.starter().start(options, Request.of("p", DAY)).awaitEnd();

    assertThat(end.message()).contains("succeeded: 5 jobs done now");
  }

  private void skip(String node) {
    sandbox
        .ledger()
        .steering()
        .skip(sandbox.ledger().runs().find(RUN).orElseThrow().run(), node, SIGNED);
  }
}
