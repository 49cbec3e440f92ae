package dev.baton.sandbox.conductor;

import static dev.baton.sandbox.ResultAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.ledger.NodeRecord.State;
import dev.baton.sandbox.Shell;
import dev.baton.starter.Started;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class FlagTest extends ConductorCase {
  @BeforeEach
  void define() {
    pipeline(
        """
        build:
          jobs:
            old: { CALL(old) }
            beta: { when: beta, needs: [old], CALL(beta) }
            after_beta: { needs: [beta], jobs: { inner: { CALL(inner) } } }
        send: { needs: [build], CALL(send) }
        """);
  }

  @Test
  void offLeavesOutTheJobAndWhatNeedsItAndALaterStartReadsTheFlagAgain() {
    set(false);

    assertThat(sandbox.run("p", DAY))
        .succeeded()
        .in(State.OFF, "beta", "inner")
        .says("2 left out by a flag. The flag beta is off.");
    assertThat(called()).containsExactly("old", "send");
    assertThat(sandbox.only("p", DAY, "send")).succeeded().in(State.OFF, "beta");
    called();

    set(true);
    assertThat(sandbox.run("p", DAY)).succeeded().done("beta", "inner");
    assertThat(called()).containsExactly("beta", "inner");
  }

  @Test
  void theFlagIsReadAsTheJobIsAboutToStart() throws Exception {
    set(true);
    service.hold("/old");
    Started started = sandbox.start("p", DAY);
    service.awaitCalls("/old", 1);

    set(false);
    service.release("/old");

    assertThat(sandbox.await(started)).in(State.OFF, "beta");
  }

  @Test
  void aStartThatJoinsReadsTheFlagAgainToo() throws Exception {
    set(false);
    service.hold("/send");
    Started first = sandbox.start("p", DAY);
    service.awaitCalls("/send", 1);

    set(true);
    Started second = sandbox.start("p", DAY);
    eventually(
        () ->
            sandbox.temporal().fetchHistory(RUN.toString()).getEvents().stream()
                .anyMatch(e -> e.hasWorkflowExecutionSignaledEventAttributes()));
    service.release("/send");

    assertThat(sandbox.await(second)).succeeded().done("beta", "inner");
    assertThat(sandbox.await(first)).succeeded().says("4 jobs done now");
  }

  @Test
  void aConductorsFlagLeavesOutAllItsJobsAndTheNodesThatNeedIt() {
    pipeline(
        """
        extra: { when: beta, jobs: { a: { CALL(a) }, b: { CALL(b) }, c: { CALL(c) } } }
        after: { needs: [extra], CALL(after) }
        aside: { CALL(aside) }
        """);
    set(false);

    assertThat(sandbox.run("p", DAY)).succeeded().in(State.OFF, "extra", "a", "b", "c", "after");
    assertThat(called()).containsExactly("aside");
  }

  @Test
  void anUnknownFlagHaltsUntilItIsSet() {
    Shell baton = new Shell(sandbox);

    assertThat(sandbox.run("p", DAY))
        .halted("beta")
        .notStarted("send")
        .says("baton flag set beta on");
    assertThat(baton.type("flag", "set", "beta", "maybe").exit()).isEqualTo(2);
    assertThat(
            baton.type("flag", "set", "beta", "on", "--by", "on-call", "--reason", "launch").exit())
        .isZero();
    assertThat(baton.type("flag", "list").out())
        .containsPattern("beta  on   since .* by on-call: launch");
    assertThat(sandbox.run("p", DAY)).succeeded().done("beta");
  }

  private void set(boolean on) {
    sandbox.ledger().flags().set("beta", on, SIGNED);
  }
}
