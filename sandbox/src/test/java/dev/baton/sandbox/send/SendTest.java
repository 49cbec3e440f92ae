package dev.baton.sandbox.send;

import static dev.baton.sandbox.ResultAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.ledger.alert.Alert;
import dev.baton.ledger.alert.Event;
import dev.baton.ledger.money.FileRecord.State;
import dev.baton.ledger.money.PaymentFile;
import dev.baton.sandbox.Result;
import dev.baton.sandbox.Sandbox;
import dev.baton.sandbox.SandboxExtension;
import dev.baton.sandbox.bank.server.Step;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The bank takes each file at once, and pays a second copy again. */
@ExtendWith(SandboxExtension.class)
@Timeout(180)
class SendTest {
  private static final String NOT_DELIVERED = "resolve p-1 --not-delivered --reason asked";

  @ParameterizedTest
  @CsvSource({"rename, STAT OPEN WRITE CLOSE", "direct, STAT"})
  void aConnectionDroppedBeforeTheIntentIsRetried(String mode, String steps, Sandbox sandbox) {
    Payer payer = new Payer(sandbox);
    payer.bank.set("sftp.delivery", mode);
    int day = 4;
    for (String step : steps.split(" ", -1)) {
      payer.bank.faults().dropAfter(Step.valueOf(step));

      Result result = payer.run(day);

      assertThat(result).succeeded();
      assertThat(result.tree().node("deliver").attempts()).isEqualTo(2);
      payer.assertPaidThrough(day++);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "rename, RENAME, false, false",
    "rename, RENAME, true, true",
    "direct, OPEN, false, false",
    "direct, OPEN, true, false",
    "direct, WRITE, false, false",
    "direct, CLOSE, true, true"
  })
  void aLostAnswerIsNeverSentAgainUntilAPersonSaysSo(
      String mode, Step step, boolean after, boolean paid, Sandbox sandbox) {
    Payer payer = new Payer(sandbox);
    payer.bank.set("sftp.delivery", mode);
    if (after) {
      payer.bank.faults().dropAfter(step);
    } else {
      payer.bank.faults().dropBefore(step);
    }

    assertThat(payer.run(4)).halted("deliver").says("baton files resolve p-1");
    assertThat(payer.run(4)).halted("deliver").says("baton files resolve p-1");

    assertThat(payer.bank.books().paidTotal()).isEqualTo(paid ? 1206 : 0);
    payer.refuses("void p-1 --reason hurry", "may be with the bank");
    if (paid || mode.equals("direct")) {
      payer.refuses(NOT_DELIVERED, "bank");
      sandbox.pass(Duration.ofMinutes(7));
    }
    assertThat(payer.must(paid ? "resolve p-1 --delivered --reason asked" : NOT_DELIVERED))
        .contains("succeeded");
    assertThat(payer.bank.books().paidTotal()).isEqualTo(1206);
    assertThat(payer.file(1).state()).isEqualTo(State.DELIVERED);
  }

  @Test
  void anUnknownFileHoldsUpLaterOnesAndPagesEachDay(Sandbox sandbox) {
    Payer payer = new Payer(sandbox);
    payer.bank.sweepAtOnce(false).faults().dropAfter(Step.RENAME);
    payer.run(4);

    assertThat(payer.run(5)).halted("deliver").says("baton files resolve p-1");
    for (int day = 0; day < 2; day++) {
      sandbox.pass(Duration.ofHours(day == 0 ? 1 : 24));
      sandbox.tick();
      sandbox.tick();
    }

    assertThat(sandbox.ledger().outbox().all())
        .filteredOn(it -> it.alert().event() == Event.FILE_UNKNOWN)
        .hasSize(2);
    assertThat(payer.file(2).intents()).isZero();
    payer.refuses(NOT_DELIVERED, "The bank's server has " + payer.file(1).file().name());
    payer.must("resolve p-1 --delivered --reason asked --json");
    assertThat(payer.run(4)).succeeded();
    payer.bank.sweep();
    payer.assertPaidThrough(5);
    assertThat(payer.open(Event.FILE_UNKNOWN)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"rename, RENAME", "direct, OPEN"})
  void aDefiniteRefusalLeavesTheFileToBeSent(String mode, Step step, Sandbox sandbox) {
    Payer payer = new Payer(sandbox);
    payer.bank.set("sftp.delivery", mode).faults().forbid(step);
    assertThat(payer.run(4)).halted("deliver").says("The bank does not have p-1");
    payer.bank.faults().mend();

    assertThat(payer.run(4)).succeeded();

    payer.assertPaidThrough(4);
  }

  @Test
  void nothingIsShownWhileTheBucketLacksTheIntent(Sandbox sandbox) {
    Payer payer = new Payer(sandbox);
    payer.only(4, "book", "build");
    sandbox.standIns().storage().failUploads(403);

    assertThat(payer.run(4)).halted("deliver");

    assertThat(payer.bank.books().files()).isEmpty();
    assertThat(payer.bank.server().uploaded()).isEmpty();
    sandbox.standIns().storage().mend();
    assertThat(payer.run(4)).succeeded();
    payer.assertPaidThrough(4);
  }

  @Test
  void aFileOnTheServerIsNeverReplacedAndAChangedOneIsNeverSent(Sandbox sandbox)
      throws IOException {
    Payer payer = new Payer(sandbox);
    payer.bank.sweepAtOnce(false);
    payer.only(4, "book", "build");
    PaymentFile file = payer.file(1).file();
    Path theirs = Files.writeString(payer.bank.server().uploads().resolve(file.name()), "theirs");
    assertThat(payer.run(4)).halted("deliver").says("never replaces");
    assertThat(theirs).hasContent("theirs");
    Files.delete(theirs);

    Path stored = payer.object(file.folder() + "plain");
    Files.writeString(stored, Files.readString(stored).replace(payer.account(1), "66666666"));

    assertThat(payer.run(4)).halted("deliver").says("has changed since Baton wrote it");
    assertThat(payer.bank.server().uploaded()).isEmpty();
  }

  @Test
  void anOverdueFileIsVoidedOnlyIfNoAttemptEverTriedIt(Sandbox sandbox) {
    Payer payer = new Payer(sandbox);
    payer.bank.faults().dropBefore(Step.RENAME);
    payer.run(4);
    payer.only(5, "book", "build");
    payer.reach(8);
    payer.refuses("resolve p-2 --delivered --reason typo", "never been sent");

    assertThat(payer.type(NOT_DELIVERED).out()).contains("baton files void p-1");
    payer.must("void p-1 --reason confirmed");

    assertThat(payer.open(Event.FILE_VOIDED))
        .singleElement()
        .extracting(Alert::cause)
        .asString()
        .startsWith("p-2");
    assertThat(payer.bank.books().files()).isEmpty();
    assertThat(payer.run(8)).succeeded();
    payer.assertPaidThrough(8);
  }
}
