package dev.baton.sandbox.conductor;

import static dev.baton.sandbox.ResultAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** {@code onCutoff}. The sandbox's clock starts at 01:30. */
class HaltingCutoffTest extends ConductorCase {
  @Test
  void aCutoffAloneStopsNothing() {
    pipeline("late: { cutoff: '01:10', CALL(late) }");

    assertThat(sandbox.run("p", DAY)).succeeded();
  }

  @Test
  void pastAHaltingCutoffAJobRunsOnlyWhenAskedForByName() {
    pipeline("bank: { cutoff: '01:10', onCutoff: halt, jobs: { send: { CALL(send) } } }");

    assertThat(sandbox.run("p", DAY)).halted("send").says("cutoff has passed", "--redo send");
    assertThat(sandbox.run("p", DAY)).halted("send");
    assertThat(called()).isEmpty();
    assertThat(sandbox.redo("p", DAY, "send")).succeeded();
  }

  @Test
  void redoingANeedDoesNotRunItsDependentLate() {
    pipeline("a: { CALL(a) }\nsend: { needs: a, cutoff: '01:10', onCutoff: halt, CALL(send) }");
    assertThat(sandbox.redo("p", DAY, "p")).succeeded();

    assertThat(sandbox.redo("p", DAY, "a")).halted("send");
  }

  @Test
  void aRunningJobIsStoppedAtItsCutoff() {
    pipeline("send: { notBefore: '02:00', cutoff: '02:00:02', onCutoff: halt, CALL(send) }");
    service.hold("/send");

    assertThat(sandbox.run("p", DAY)).halted("send").says("cutoff has passed");
    assertThat(called()).containsExactly("send");
  }
}
