package dev.baton.sandbox.send;

import static dev.baton.sandbox.ResultAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.sandbox.Sandbox;
import dev.baton.sandbox.SandboxExtension;
import dev.baton.sandbox.Shell;
import dev.baton.sandbox.bank.server.Hold;
import dev.baton.sandbox.bank.server.Step;
import dev.baton.starter.Started;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Attempts and decisions that overlap. The pipeline {@code rival} only sends. */
@ExtendWith(SandboxExtension.class)
@Timeout(180)
class RivalsTest {
  private static Payer payer(Sandbox sandbox, String mode) {
    Payer payer = new Payer(sandbox);
    payer.bank.set("sftp.delivery", mode);
    sandbox.file("rival.yaml", "name: rival\njobs:\n  deliver: { send: { partner: p } }\n");
    payer.only(4, "book", "build");
    return payer;
  }

  @ParameterizedTest
  @CsvSource({"rename, OPEN", "direct, STAT"})
  void anAttemptThatIsOvertakenBeforeItsIntentShowsNothing(
      String mode, Step step, Sandbox sandbox) {
    Payer payer = payer(sandbox, mode);
    Started slow;
    try (Hold hold = payer.bank.faults().hold(step)) {
      slow = sandbox.start("pay", Payer.date(4));
      hold.awaitHeld();
      assertThat(sandbox.run("rival", "now").output("deliver").summary()).isEqualTo("sent p-1");
    }

    assertThat(sandbox.await(slow).output("deliver").summary()).isEqualTo("nothing to send");
    payer.assertPaidThrough(4);
    assertThat(payer.bank.server().uploaded()).isEmpty();
  }

  @Test
  void anAttemptWaitsForTheOneThatWonTheIntent(Sandbox sandbox) throws InterruptedException {
    Payer payer = payer(sandbox, "rename");
    Started first;
    Started second;
    try (Hold hold = payer.bank.faults().hold(Step.RENAME)) {
      first = sandbox.start("pay", Payer.date(4));
      hold.awaitHeld();
      second = sandbox.start("rival", "now");
      while (payer
          .sql()
          .queryForList(
              "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'SELECT pg_try_adv%'")
          .isEmpty()) {
        Thread.sleep(20);
      }
    }

    assertThat(sandbox.await(first)).succeeded();
    assertThat(sandbox.await(second)).succeeded();
    payer.assertPaidThrough(4);
  }

  @Test
  void aRenameThatWakesUpAfterNotDeliveredFails(Sandbox sandbox) {
    Payer payer = payer(sandbox, "rename");
    Started stale;
    try (Hold hold = payer.bank.faults().hold(Step.RENAME)) {
      stale = sandbox.start("pay", Payer.date(4));
      hold.awaitHeld();
      payer.must("resolve p-1 --not-delivered --reason asked");
      assertThat(sandbox.run("rival", "now")).succeeded();
    }

    assertThat(sandbox.await(stale)).succeeded();
    payer.assertPaidThrough(4);
  }

  @Test
  void aDirectWriteThatStillLivesIsNotCalledUndeliveredEvenPastItsDeadline(Sandbox sandbox) {
    Payer payer = payer(sandbox, "direct");
    Started slow;
    try (Hold hold = payer.bank.faults().hold(Step.OPEN)) {
      slow = sandbox.start("pay", Payer.date(4));
      hold.awaitHeld();
      payer.sql().update("UPDATE files SET intent_deadline = intent_deadline - interval '1 day'");

      payer.refuses("resolve p-1 --not-delivered --reason asked", "still sending");
    }

    assertThat(sandbox.await(slow)).succeeded();
    payer.assertPaidThrough(4);
  }

  @Test
  void anAttemptThatIsStoppedInMidStepLeavesItsFileUnknown(Sandbox sandbox) {
    Payer payer = payer(sandbox, "rename");
    try (Hold hold = payer.bank.faults().hold(Step.RENAME)) {
      Started stopped = sandbox.start("pay", Payer.date(4));
      hold.awaitHeld();
      new Shell(sandbox).type("cancel", "pay", "--reason", "slow");
      assertThat(sandbox.await(stopped)).cancelled();
    }

    assertThat(payer.run(4)).halted("deliver").says("baton files resolve p-1");
    payer.assertPaidThrough(4);
  }

  @Test
  void aDeliveryIsRecordedThoughTheLedgerCutItsConnection(Sandbox sandbox) {
    Payer payer = payer(sandbox, "rename");
    Started started;
    try (Hold hold = payer.bank.faults().hold(Step.RENAME)) {
      started = sandbox.start("pay", Payer.date(4));
      hold.awaitHeld();
      assertThat(
              payer
                  .sql()
                  .queryForList(
                      """
                      SELECT pg_terminate_backend(pid) FROM pg_locks JOIN pg_database d ON d.oid = database
                      WHERE locktype = 'advisory' AND mode = 'ShareLock' AND datname = current_database()
                      """))
          .hasSize(1);
    }

    assertThat(sandbox.await(started)).succeeded();
    payer.assertPaidThrough(4);
  }
}
