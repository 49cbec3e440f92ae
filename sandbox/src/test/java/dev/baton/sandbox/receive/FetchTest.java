package dev.baton.sandbox.receive;

import static dev.baton.sandbox.ResultAssert.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.bankfiles.BankFiles;
import dev.baton.ledger.alert.Event;
import dev.baton.sandbox.Sandbox;
import dev.baton.sandbox.SandboxExtension;
import dev.baton.sandbox.bank.server.Step;
import dev.baton.starter.Started;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;

/** A reply counts once, and is never lost, whatever happens on its way. */
@ExtendWith(SandboxExtension.class)
@Timeout(240)
class FetchTest {
  @Test
  void aFileThatIsStillWrittenIsLeftAndHoldsUpSilence(Sandbox sandbox) {
    Merchant shop = new Merchant(sandbox, "nacha").payInSilence();
    sandbox.pass(Duration.ofDays(7));
    shop.bank.replies().leave("later.xml.tmp", shop.status("RJCT AM04"));
    shop.bank.replies().writeSlowly();
    shop.bank.returnPayout(shop.reference(1));

    assertThat(shop.poll().summary()).contains("2 left");
    assertThat(shop.states()).containsOnly("DELIVERED");
    assertThat(shop.bank.server().waiting()).hasSize(2);

    shop.bank.replies().finishWriting();
    shop.poll(Duration.ofMinutes(10));

    assertThat(shop.states()).containsExactly("RETURNED", "PAID", "PAID");
    assertThat(shop.bank.server().waiting()).containsExactly("later.xml.tmp");
    assertThat(shop.open(Event.REPLY_SET_ASIDE)).isEmpty();
  }

  @Test
  void badFilesAreSetAsideAndCanBeReadAgain(Sandbox sandbox) throws IOException {
    Merchant shop = new Merchant(sandbox, "nacha");
    shop.bank.withPgp();
    shop.payInSilence().bank.replies().leaveRaw("0-unsigned-76543201", shop.status("RJCT AM04"));
    try (var huge =
        new RandomAccessFile(shop.bank.server().downloads().resolve("0-huge").toFile(), "rw")) {
      huge.setLength(BankFiles.MAX_BYTES + 1);
    }
    shop.bank.returnPayout(shop.reference(1));
    shop.poll();
    shop.poll(Duration.ofDays(7));

    assertThat(shop.states()).containsExactly("RETURNED", "DELIVERED", "DELIVERED");
    assertThat(shop.open(Event.REPLY_SET_ASIDE))
        .hasSize(2)
        .anyMatch(it -> it.contains("4 GiB"))
        .anyMatch(it -> it.contains("not signed"));
    assertThat(shop.must("replies list")).doesNotContain("76543201");
    assertThat(shop.bank.server().waiting()).containsExactly("0-huge");

    shop.must("replies dismiss " + shop.id("SET_ASIDE") + " --reason junk");
    shop.must("replies reread " + shop.id("SET_ASIDE"));
    assertThat(shop.poll().summary()).contains("1 set aside");
    shop.must("replies dismiss " + shop.id("SET_ASIDE") + " --reason junk");
    shop.poll();

    assertThat(shop.states()).containsExactly("RETURNED", "PAID", "PAID");
    assertThat(shop.open(Event.REPLY_SET_ASIDE)).isEmpty();
  }

  @Test
  void aFaultyFileWaitsForAPersonAndAnImportReplaysItAll(Sandbox sandbox) throws IOException {
    Merchant shop = new Merchant(sandbox, "nacha").payInSilence();
    Runnable restore = shop.payer.backUp();
    shop.bank.returnPayout(shop.reference(1));
    Path file = shop.bank.server().downloads().resolve(shop.bank.server().waiting().get(0));
    Files.writeString(file, Files.readString(file).replaceFirst("(?m)^9000001", "9000002"));
    assertThat(shop.poll().summary()).contains("1 set aside");
    assertThat(shop.credits()).isEmpty();
    shop.must("replies reread " + shop.id("SET_ASIDE") + " --despite-faults checked");
    shop.hears("PART", shop.reference(2) + " RJCT AM05");
    shop.must("payouts resolve " + shop.reference(2) + " --not-paid --reason phoned");
    assertThat(shop.states()).containsExactly("RETURNED", "REFUSED", "ACCEPTED");

    restore.run();

    assertThat(shop.tryPoll(Duration.ofMinutes(1))).halted("get").says("baton files import p");
    shop.payer.must("import p");
    assertThat(shop.states()).containsExactly("RETURNED", "REFUSED", "ACCEPTED");
    assertThat(shop.credits()).containsExactly("shop1 401", "shop2 402");
    assertThat(shop.poll().rows()).isZero();
  }

  @Test
  void aReplyIsInTheBucketsJournalBeforeItIsRemoved(Sandbox sandbox) {
    Merchant shop = new Merchant(sandbox, "nacha").payInSilence();
    shop.bank.returnPayout(shop.reference(1));
    sandbox.pass(Duration.ofMinutes(2));
    Started started;
    try (var removal = shop.bank.faults().hold(Step.REMOVE)) {
      started = sandbox.start("poll", "now");
      removal.awaitHeld();

      assertThat(shop.column("SELECT fact FROM journal WHERE copied"))
          .anyMatch(it -> it.contains("received"));
    }
    assertThat(sandbox.await(started)).succeeded();
  }

  @Test
  void lostConnectionsAndForbiddenRemovalsCauseNoRepeat(Sandbox sandbox) {
    Merchant shop = new Merchant(sandbox, "nacha").payInSilence();
    shop.bank.returnPayout(shop.reference(1));
    shop.bank.faults().dropBefore(Step.READ);
    shop.bank.faults().forbid(Step.REMOVE, Step.STAT);
    assertThat(shop.poll().rows()).isOne();
    shop.bank.faults().forbid(Step.READ);

    assertThat(shop.poll().rows()).isZero();
    assertThat(shop.bank.server().waiting()).hasSize(1);

    shop.bank.faults().mend();
    shop.bank.faults().dropAfter(Step.REMOVE);
    assertThat(shop.poll().rows()).isZero();
    assertThat(shop.bank.server().waiting()).isEmpty();
    assertThat(shop.credits()).containsExactly("shop1 401");
  }

  @Test
  void shadowTouchesNoReply(Sandbox sandbox) {
    Merchant shop = new Merchant(sandbox, "nacha");
    shop.bank.set("shadow", "true").replies().leave("theirs", "for the old system".getBytes(UTF_8));

    assertThat(shop.poll(Duration.ofDays(2)).summary()).contains("shadow");
    assertThat(shop.bank.server().waiting()).containsExactly("theirs");
    assertThat(shop.column("SELECT fact FROM journal")).isEmpty();
  }
}
