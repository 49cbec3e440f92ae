package dev.baton.sandbox.partner;

import static dev.baton.activities.job.JobFailure.Next.HALT;
import static dev.baton.activities.job.JobFailure.Next.RETRY;
import static dev.baton.sandbox.partner.Fixtures.assertFails;
import static dev.baton.sandbox.partner.Fixtures.noise;
import static dev.baton.sandbox.partner.Fixtures.partner;
import static dev.baton.sandbox.partner.Fixtures.source;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.activities.partner.sftp.Outcome;
import dev.baton.activities.partner.sftp.RemoteFile;
import dev.baton.activities.partner.sftp.SftpSession;
import dev.baton.sandbox.bank.Bank;
import dev.baton.sandbox.bank.server.BankServer;
import dev.baton.sandbox.bank.server.Hold;
import dev.baton.sandbox.bank.server.Step;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SftpTest {
  private static final byte[] FILE = noise(20_000);

  private Bank bank;

  @BeforeEach
  void open(@TempDir Path folder) {
    bank = new Bank(folder, null, Clock.systemUTC());
  }

  @AfterEach
  void close() {
    bank.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"rename", "direct"})
  void thePartnerSeesNothingUntilTheFileIsShown(String mode) {
    byte[] large = noise(3_000_001);
    bank.faults().forbid(Step.STAT, Step.LIST, Step.REMOVE);
    try (SftpSession session = connect("sftp.delivery", mode)) {
      var staged = session.delivery("a.ach", "1").stage(source(large));
      assertThat(bank.books().files()).isEmpty();

      assertThat(staged.show()).isEqualTo(new Outcome.Delivered());
    }
    assertThat(bank.received().resolve("a.ach")).hasBinaryContent(large);
  }

  @ParameterizedTest
  @CsvSource({
    "rename, RENAME, false, false",
    "rename, RENAME, true, true",
    "direct, OPEN, false, false",
    "direct, OPEN, true, false",
    "direct, WRITE, false, false",
    "direct, WRITE, true, true",
    "direct, CLOSE, false, true",
    "direct, CLOSE, true, true"
  })
  void aLostAnswerLeavesTheOutcomeUnknown(String mode, Step step, boolean after, boolean arrives)
      throws IOException {
    drop(step, after);

    assertThat(send("sftp.delivery", mode)).isInstanceOf(Outcome.Unknown.class);
    Path file = bank.received().resolve("a.ach");
    assertThat(Files.exists(file) && Files.size(file) == FILE.length).isEqualTo(arrives);
  }

  @ParameterizedTest
  @CsvSource({
    "OPEN, false",
    "OPEN, true",
    "WRITE, false",
    "WRITE, true",
    "CLOSE, false",
    "CLOSE, true",
    "STAT, true"
  })
  void aConnectionLostWhileStagingIsSafeToTryAgain(Step step, boolean after) {
    drop(step, after);

    assertFails(RETRY, this::send).contains("acme's server", "connection was lost");
    assertThat(bank.books().files()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"rename, RENAME", "direct, OPEN"})
  void aPlainRefusalIsDefinite(String mode, Step step) {
    bank.faults().forbid(step);

    assertThat(send("sftp.delivery", mode)).isInstanceOf(Outcome.Refused.class);
    assertThat(bank.server().uploaded()).isEmpty();
  }

  @Test
  void aRefusalIsNotDefiniteWhileTheBankKeepsBytes() {
    bank.faults().forbid(Step.RENAME, Step.REMOVE);
    assertThat(send()).isInstanceOf(Outcome.Unknown.class);

    bank.faults().forbid(Step.CLOSE);
    assertThat(send("sftp.delivery", "direct")).isInstanceOf(Outcome.Unknown.class);
  }

  @Test
  void aRenameThatWorksButIsSaidToFailIsUnknown() {
    bank.faults().failAfter(Step.RENAME);

    assertThat(send()).isInstanceOf(Outcome.Unknown.class);
    assertThat(bank.books().files()).containsExactly("a.ach");
  }

  @Test
  void aTemporaryFileThatTheBankSweptIsUnknown() {
    assertThat(send("sftp.temporarySuffix", ".tmp")).isInstanceOf(Outcome.Unknown.class);
    assertThat(bank.books().files()).containsExactly("a.ach.1.tmp");
  }

  @Test
  void aShortFileIsNeverShown() {
    bank.faults().loseWrite();

    assertFails(RETRY, this::send).contains("kept 0 of the 20000 bytes");
    assertThat(bank.server().uploaded()).isEmpty();
  }

  @Test
  void aRefusedWriteIsNoticedWithoutStat() {
    bank.faults().forbid(Step.STAT, Step.WRITE);

    assertFails(HALT, this::send).contains("does not allow");
  }

  @Test
  void aFileOfTheSameNameIsNeverReplaced() throws IOException {
    Path there =
        Files.writeString(bank.sweepAtOnce(false).server().uploads().resolve("a.ach"), "old");

    assertFails(HALT, this::send).contains("already has upload/a.ach");
    bank.faults().forbid(Step.STAT);
    assertThat(send("sftp.delivery", "direct")).isInstanceOf(Outcome.Refused.class);
    assertThat(send()).isInstanceOf(Outcome.Unknown.class);
    assertThat(there).hasContent("old");
  }

  @Test
  void discardingStopsARenameThatIsUnderWay() {
    Hold hold = bank.faults().hold(Step.RENAME);
    var old = CompletableFuture.supplyAsync(this::send);
    hold.awaitHeld();

    try (SftpSession session = connect()) {
      assertThat(session.delivery("a.ach", "1").discard()).isTrue();
    }
    hold.close();

    assertThat(old.join()).isInstanceOf(Outcome.Unknown.class);
    assertThat(bank.books().files()).isEmpty();
  }

  @Test
  void aRenameThatTimesOutMayStillHappen() {
    Hold hold = bank.faults().hold(Step.RENAME);

    assertThat(send("sftp.timeout", "3s")).isInstanceOf(Outcome.Unknown.class);
    hold.close();

    assertThat(bank.books().files()).containsExactly("a.ach");
  }

  @Test
  void downloadsWithoutStat() throws IOException {
    byte[] large = noise(500_001);
    bank.replies().leave("reply", large);
    Files.createDirectory(bank.server().downloads().resolve("archive"));
    bank.faults().forbid(Step.STAT);

    try (SftpSession session = connect()) {
      assertThat(session.list()).extracting(RemoteFile::name).containsExactly("reply");
      RemoteFile file = session.list().get(0);
      try (InputStream in = session.read(file).orElseThrow()) {
        assertThat(in.readAllBytes()).isEqualTo(large);
      }
      assertThat(session.stat("reply")).isEmpty();
      assertThat(session.remove("reply")).isTrue();
      assertThat(session.remove("reply")).isFalse();
      assertThat(session.read(file)).isEmpty();
    }
  }

  @Test
  void aCutDownloadFailsAndDoesNotNameTheFile() {
    bank.replies().leave("DE89370400440532013000.xml", noise(500_001));

    try (SftpSession session = connect()) {
      RemoteFile file = session.list().get(0);
      bank.faults().dropAfter(Step.READ);

      assertFails(RETRY, () -> session.read(file).orElseThrow().readAllBytes())
          .doesNotContain("DE89");
    }
  }

  @Test
  void aStrangeHostKeyHalts() {
    assertFails(HALT, () -> connect("sftp.hostKey", "SHA256:" + "A".repeat(43)))
        .contains("no key that is in sftp.hostKey", "It offered SHA256:");
  }

  @Test
  void logsInByPasswordAndHaltsOnAWrongOne() {
    assertThat(send("sftp.key", "", "sftp.password", BankServer.PASSWORD))
        .isEqualTo(new Outcome.Delivered());
    assertFails(HALT, () -> connect("sftp.key", "", "sftp.password", "hunter2"))
        .contains("refused the login")
        .doesNotContain("hunter2");
  }

  @Test
  void aServerThatIsDownIsTriedAgain() {
    bank.close();

    assertFails(RETRY, this::connect).contains("nothing accepts connections");
  }

  private void drop(Step step, boolean after) {
    if (after) {
      bank.faults().dropAfter(step);
    } else {
      bank.faults().dropBefore(step);
    }
  }

  private Outcome send(String... changes) {
    try (SftpSession session = connect(changes)) {
      return session.delivery("a.ach", "1").stage(source(FILE)).show();
    }
  }

  private SftpSession connect(String... changes) {
    return partner(bank.settings(), changes).connect();
  }
}
