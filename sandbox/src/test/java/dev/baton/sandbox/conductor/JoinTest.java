package dev.baton.sandbox.conductor;

import static dev.baton.sandbox.ResultAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.ledger.NodeRecord.State;
import dev.baton.ledger.RunRecord;
import dev.baton.starter.Started;
import dev.baton.starter.Stopper;
import dev.baton.workflows.start.Request;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** G2 for a run that is open, and cancelling one. */
class JoinTest extends ConductorCase {
  private static final String JOBS =
      """
      outer:
        jobs:
          inner: { jobs: { slow: { CALL(slow) }, flaky: { CALL(flaky) } } }
      last: { needs: [outer], CALL(last) }
      """;

  @BeforeEach
  void define() {
    pipeline(JOBS);
    service.hold("/slow");
  }

  @Test
  void startsAtOnceShareOneRun() throws Exception {
    List<Started> starts =
        Stream.of(DAY, "2027-01-04T01:00", "2027-01-04T10:15+09:00", "1799024400", null, DAY)
            .map(at -> sandbox.start("p", at))
            .toList();
    service.awaitCalls("/slow", 1);
    service.release("/slow");

    starts.forEach(start -> assertThat(sandbox.await(start)).succeeded().says(RUN.toString()));
    assertThat(called()).containsExactlyInAnyOrder("slow", "flaky", "last");
  }

  @Test
  void aStartRestartsAHaltedJobDeepInAnOpenRunWithItsMendedSpec() throws Exception {
    service.fail("/flaky", 400);
    Started first = sandbox.start("p", DAY);
    awaitState("flaky", State.HALTED);
    pipeline(JOBS.replace("CALL(flaky)", "CALL(mended)"));

    Started second = sandbox.start("p", DAY);
    awaitState("flaky", State.DONE);
    service.release("/slow");

    assertThat(sandbox.await(first)).succeeded();
    assertThat(sandbox.await(second)).succeeded();
    assertThat(called()).containsExactlyInAnyOrder("slow", "flaky", "mended", "last");
  }

  @Test
  void aJobThatWasRunningWithTheOldSpecGetsTheMendedOneWhenItFails() throws Exception {
    service.fail("/slow", 400);
    service.fail("/flaky", 400, 1);
    Started first = sandbox.start("p", DAY);
    service.awaitCalls("/slow", 1);
    awaitState("flaky", State.HALTED);
    pipeline(JOBS.replace("CALL(slow)", "CALL(mended)"));

    sandbox.start("p", DAY);
    awaitState("flaky", State.DONE);
    service.release("/slow");

    assertThat(sandbox.await(first)).succeeded();
  }

  @Test
  void aStartThatJoinedIsToldOfAHalt() throws Exception {
    service.fail("/flaky", 400);
    sandbox.start("p", DAY);
    awaitState("flaky", State.HALTED);

    Started second = sandbox.start("p", DAY);
    service.awaitCalls("/flaky", 2);
    service.release("/slow");

    assertThat(sandbox.await(second)).halted("flaky").says("flaky: ", "400");
  }

  @Test
  void redoOnlyAndAChangedGraphAreRefusedWithoutDisturbingTheRun() throws Exception {
    Started first = sandbox.start("p", DAY);
    service.awaitCalls("/slow", 1);

    assertThat(sandbox.redo("p", DAY, "flaky")).refused("cancel it first");
    assertThat(sandbox.only("p", DAY, "flaky")).refused("cancel it first");
    pipeline(JOBS + "added: { CALL(added) }");
    assertThat(sandbox.run("p", DAY)).refused("changed at added", "cancel it first");
    service.release("/slow");

    assertThat(sandbox.await(first)).succeeded();
    assertThat(called()).containsExactlyInAnyOrder("slow", "flaky", "last");
  }

  @Test
  void aPlainStartWidensAnOpenOnly() throws Exception {
    sandbox.starter().start(new Request("p", DAY, List.of(), List.of("slow")));
    service.awaitCalls("/slow", 1);

    Started plain = sandbox.start("p", DAY);
    awaitState("flaky", State.DONE);
    service.release("/slow");

    assertThat(sandbox.await(plain)).succeeded().done("slow", "last");
  }

  @Test
  void skippingAJobThatHangsStopsItAndFreesItsDependents() throws Exception {
    sandbox.start("p", DAY);
    service.awaitCalls("/slow", 1);

    sandbox.ledger().steering().skip(record().run(), "slow", SIGNED);

    assertThat(sandbox.run("p", DAY)).succeeded().in(State.SKIPPED, "slow").done("last");
  }

  @Test
  void aCancelledRunStopsItsJobsTellsEveryStartAndCanBeStartedAgain() throws Exception {
    service.fail("/flaky", 400, 1);
    Started first = sandbox.start("p", DAY);
    awaitState("flaky", State.HALTED);
    Started second = sandbox.start("p", DAY);
    awaitState("flaky", State.DONE);

    assertThat(new Stopper(sandbox.ledger(), sandbox.temporal()).cancel(RUN, SIGNED)).isTrue();

    assertThat(sandbox.await(first)).cancelled().in(State.WAITING, "slow").notStarted("last");
    assertThat(sandbox.await(second)).cancelled();
    called();
    service.release("/slow");
    assertThat(sandbox.run("p", DAY)).succeeded();
    assertThat(called()).containsExactly("slow", "last");
  }

  @Test
  void cancellingTheStartThatOpenedTheRunCancelsTheRun() throws Exception {
    Started first = sandbox.start("p", DAY);
    service.awaitCalls("/slow", 1);

    first.workflow().cancel();

    assertThat(sandbox.await(first)).cancelled();
    assertThat(record().state()).isEqualTo(RunRecord.State.CANCELLED);
  }

  @Test
  void aStartThatJoinedFindsOutThatTheRootWasTerminated() throws Exception {
    pipeline("a: { CALL(a) }\nlate: { notBefore: '23:00', CALL(late) }");
    service.fail("/a", 400, 1);
    sandbox.start("p", DAY);
    awaitState("a", State.HALTED);
    Started second = sandbox.start("p", DAY);
    awaitState("a", State.DONE);

    terminateRoot();

    assertThat(sandbox.await(second)).halted().says("stopped in Temporal");
    assertThat(record().state()).isEqualTo(RunRecord.State.HALTED);

    assertThat(sandbox.run("p", DAY)).succeeded();
  }

  private RunRecord record() {
    return sandbox.ledger().runs().find(RUN).orElseThrow();
  }
}
