package dev.baton.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.ledger.Attempts;
import dev.baton.ledger.Claim;
import dev.baton.ledger.Ledger;
import dev.baton.ledger.LostClaim;
import dev.baton.ledger.Output;
import dev.baton.ledger.Saved;
import dev.baton.ledger.Signature;
import dev.baton.workflows.RunId;
import dev.baton.workflows.run.RunActivities;
import dev.baton.workflows.run.Start;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** G6 in the ledger: what an attempt that was given up for dead can and cannot do. */
@ExtendWith(SandboxExtension.class)
class FenceTest {
  private static final RunId RUN = RunId.parse("p/2027-01-04T01:30");

  private Ledger ledger;
  private RunActivities desk;

  @BeforeEach
  void openARun(Sandbox sandbox) {
    sandbox.file("p.yaml", "name: p\njobs: { call: { http: { url: 'http://127.0.0.1/' } } }");
    ledger = sandbox.ledger();
    desk = sandbox.worker().getBean(RunActivities.class);
    open("first", List.of());
  }

  @Test
  void aLaterClaimFencesAnEarlierOneAndInheritsItsSavepoints() {
    Claim zombie = claim(1);
    ledger.savepoints().put(zombie, new Saved("table/a", "1"));
    Claim live = claim(1);

    assertFenced(zombie);
    assertThat(ledger.savepoints().put(live, new Saved("table/a", "2")).as(Integer.class))
        .isEqualTo(1);
    ledger.savepoints().put(live, new Saved("tablet", "3"));
    assertThat(ledger.savepoints().startingWith(live, "table/", Integer.class))
        .isEqualTo(Map.of("table/a", 1));
    ledger.attempts().finish(live, Output.of("done"));
    assertThat(ledger.attempts().claim(RUN, "call", 1, "worker")).isEmpty();
  }

  @Test
  void aTimeoutAHaltASkipAndTheRunsEndEachFenceTheAttempt() {
    Claim timedOut = claim(1);
    ledger.attempts().fail(timedOut, Attempts.Outcome.TIMED_OUT, "late");
    assertFenced(timedOut);

    Claim halted = claim(1);
    ledger.jobs().halt(RUN, "call", "broken");
    assertFenced(halted);

    Claim cancelled = claim(1);
    desk.close(RUN, true);
    assertFenced(cancelled);
    assertThat(ledger.attempts().claim(RUN, "call", 1, "worker")).isEmpty();

    open("second", List.of());
    Claim skipped = claim(1);
    ledger
        .steering()
        .skip(
            ledger.runs().find(RUN).orElseThrow().run(), "call", new Signature("on-call", "hangs"));
    assertFenced(skipped);
    assertThat(ledger.attempts().of(RUN)).hasSize(4).allMatch(attempt -> attempt.outcome() != null);
  }

  @Test
  void aNewGenerationHasNoSavepointsAndTakesNoClaimFromTheOld() {
    Claim old = claim(1);
    ledger.savepoints().put(old, new Saved("label", "1"));

    open("second", List.of("call"));

    assertFenced(old);
    assertThat(ledger.attempts().claim(RUN, "call", 1, "worker")).isEmpty();
    assertThat(ledger.savepoints().find(claim(2), "label")).isEmpty();
  }

  private void assertFenced(Claim claim) {
    assertThatThrownBy(() -> ledger.savepoints().find(claim, "late")).isInstanceOf(LostClaim.class);
    assertThatThrownBy(() -> ledger.pipelineSavepoints().take(claim, "late"))
        .isInstanceOf(LostClaim.class);
    assertThatThrownBy(() -> ledger.pipelineSavepoints().put(claim, new Saved("late", "1")))
        .isInstanceOf(LostClaim.class);
    assertThatThrownBy(() -> ledger.savepoints().put(claim, new Saved("late", "1")))
        .isInstanceOf(LostClaim.class);
    assertThatThrownBy(() -> ledger.attempts().finish(claim, Output.of("late")))
        .isInstanceOf(LostClaim.class);
  }

  private Claim claim(int generation) {
    return ledger.attempts().claim(RUN, "call", generation, "worker").orElseThrow().claim();
  }

  private void open(String request, List<String> redo) {
    desk.open(
        new Start(
            request, RUN, SandboxExtension.NOW, ZoneOffset.UTC, true, false, redo, List.of()));
  }
}
