package dev.baton.sandbox.send;

import static dev.baton.sandbox.ResultAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.sandbox.Sandbox;
import dev.baton.sandbox.SandboxExtension;
import dev.baton.sandbox.bank.server.Hold;
import dev.baton.sandbox.bank.server.Step;
import dev.baton.starter.Started;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@ExtendWith(SandboxExtension.class)
@Timeout(180)
class RestoreTest {
  /** When the backup was taken, on the first day. */
  enum Moment {
    EMPTY,
    COMPILED,
    FILED,
    MID_SEND,
    SENT
  }

  private static final String MONEY =
      """
      SELECT concat_ws(' ', key, amount, earned_at, payout) FROM earnings
      UNION ALL SELECT concat_ws(' ', source, amount, payout) FROM credits
      UNION ALL SELECT p::text FROM payout_states p
      UNION ALL SELECT concat_ws(' ', id, state, intents, intent_tag, delivered_at, folder) FROM files ORDER BY 1
      """;

  @ParameterizedTest
  @EnumSource
  void anImportGivesBackEveryRecordAndNothingIsPaidTwice(Moment moment, Sandbox sandbox) {
    Payer payer = new Payer(sandbox);
    payer.bank.set("originator.maxPayouts", "2");
    Runnable restore = firstDay(payer, moment);
    payer.only(5, "book", "build");
    payer.must("void p-3 --reason wrong");
    assertThat(payer.run(6)).succeeded();
    List<?> before = payer.sql().queryForList(MONEY);

    restore.run();

    assertThat(payer.run(7)).halted("book").says("baton files import p");
    assertThat(payer.must("import p")).contains("No file is unknown");
    assertThat(payer.must("import p --json")).contains("already knows");
    assertThat(payer.sql().queryForList(MONEY)).isEqualTo(before);
    for (int day : List.of(4, 6, 7)) {
      assertThat(payer.run(day)).succeeded();
    }
    payer.assertPaidThrough(7);
    assertThat(payer.bank.books().files()).hasSize(7).doesNotHaveDuplicates();
    assertThat(payer.bank.books().bookings())
        .extracting(it -> it.entry().trace())
        .doesNotHaveDuplicates();
  }

  @Test
  void sendingAndDecisionsHaltUntilTheImportIsWhole(Sandbox sandbox) throws IOException {
    Payer payer = new Payer(sandbox);
    Runnable restore = firstDay(payer, Moment.FILED);
    payer.run(5);
    Path manifest = payer.object(payer.file(2).file().folder() + "earnings.csv");
    String whole = Files.readString(manifest);
    restore.run();

    assertThat(payer.run(4)).halted("deliver").says("baton files import p");
    payer.refuses("void p-1 --reason unsent", "baton files import p");
    Files.writeString(manifest, whole.replace(",501,", ",1,"));
    payer.refuses("import p", "earnings.csv has changed");
    assertThat(payer.run(5)).halted("book").says("baton files import p");
    Files.writeString(manifest, whole);

    payer.must("import p");
    assertThat(payer.run(5)).succeeded();
    payer.assertPaidThrough(5);
  }

  @Test
  void aDeliveryThatNeverReachedTheBucketLeavesItsFileUnknown(Sandbox sandbox) {
    Payer payer = new Payer(sandbox);
    Runnable restore = payer.backUp();
    Started started;
    try (Hold hold = payer.bank.faults().hold(Step.RENAME)) {
      started = sandbox.start("pay", Payer.date(4));
      hold.awaitHeld();
      sandbox.standIns().storage().failUploads(403);
    }
    sandbox.await(started);
    sandbox.standIns().storage().mend();
    restore.run();

    assertThat(payer.must("import p")).contains("Ask the bank about p-1");

    assertThat(payer.run(4)).halted("deliver").says("baton files resolve p-1");
    payer.assertPaidThrough(4);
  }

  @Test
  void aVoidedFileThatWasPaidAfterAllIsSetOffAlsoAfterAnImport(Sandbox sandbox) {
    Payer payer = new Payer(sandbox);
    Runnable restore = payer.backUp();
    payer.bank.faults().dropAfter(Step.RENAME);
    payer.run(4);
    payer.reach(7);
    payer.type("resolve p-1 --not-delivered --reason mistaken");
    payer.must("void p-1 --reason mistaken");
    payer.only(7, "book");
    payer.must("resolve p-1 --delivered --reason found");
    assertThat(payer.run(7)).succeeded();
    List<?> before = payer.sql().queryForList(MONEY);
    restore.run();

    payer.must("import p");

    assertThat(payer.sql().queryForList(MONEY)).isEqualTo(before);
    assertThat(payer.run(8)).succeeded();
    payer.assertPaidThrough(8);
  }

  /** Pays the 4th, and returns what restores the backup. */
  private static Runnable firstDay(Payer payer, Moment moment) {
    Runnable restore;
    if (moment == Moment.MID_SEND) {
      Started started;
      try (Hold hold = payer.bank.faults().hold(Step.RENAME)) {
        started = payer.sandbox.start("pay", Payer.date(4));
        hold.awaitHeld();
        restore = payer.backUp();
      }
      payer.sandbox.await(started);
    } else {
      switch (moment) {
        case COMPILED -> payer.only(4, "book");
        case FILED -> payer.only(4, "book", "build");
        case SENT -> payer.run(4);
        default -> {}
      }
      restore = payer.backUp();
    }
    assertThat(payer.run(4)).succeeded();
    return restore;
  }
}
