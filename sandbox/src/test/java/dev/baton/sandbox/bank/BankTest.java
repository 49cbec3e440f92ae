package dev.baton.sandbox.bank;

import static dev.baton.bankfiles.reply.Meaning.ACCEPTED;
import static dev.baton.bankfiles.reply.Meaning.DUPLICATE;
import static dev.baton.bankfiles.reply.Meaning.PAID;
import static dev.baton.bankfiles.reply.Meaning.REFUSED;
import static dev.baton.bankfiles.reply.Meaning.RETURNED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.activities.partner.Partners;
import dev.baton.activities.partner.sftp.RemoteFile;
import dev.baton.activities.partner.sftp.SftpSession;
import dev.baton.bankfiles.BankFiles;
import dev.baton.bankfiles.payment.Payout;
import dev.baton.bankfiles.reply.Meaning;
import dev.baton.definitions.PipelineFolder;
import dev.baton.sandbox.bank.Booking.State;
import dev.baton.sandbox.bank.server.Step;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class BankTest {
  private static final Partner SEPA = new Partner("pain.001.001.09");

  @TempDir Path folder;
  private volatile Instant now = Instant.parse("2027-01-04T12:00:00Z");
  private Bank bank;
  private List<Payout> payouts;
  private byte[] file;

  @AfterEach
  void close() {
    bank.close();
  }

  @ParameterizedTest
  @MethodSource("dev.baton.sandbox.bank.Partner#each")
  void paysRefusesAndLaterReturns(Partner partner) throws IOException {
    open(partner)
        .refuseAccount(partner.account(1))
        .closeAccount(partner.account(2), Duration.ofDays(3));

    send(file);
    assertThat(states()).containsExactlyInAnyOrder(State.PAID, State.REFUSED, State.PAID);
    assertThat(collect()).contains(ACCEPTED, REFUSED).doesNotContain(RETURNED);

    now = now.plus(Duration.ofDays(3));
    assertThat(collect()).containsExactly(RETURNED);
    assertThat(bank.books().paidByAccount())
        .isEqualTo(Map.of(partner.account(0), payouts.get(0).amount().minor()));
  }

  @Test
  void paysASecondCopyAgain() throws IOException {
    open(SEPA);

    send(file);
    send(file);

    assertThat(bank.books().paidTwice()).hasSize(3);
    assertThat(bank.books().paidTotal()).isEqualTo(2 * SEPA.header(payouts).total().minor());
    assertThat(bank.received().resolve("pay.2")).hasBinaryContent(file);
  }

  @ParameterizedTest
  @MethodSource("dev.baton.sandbox.bank.Partner#each")
  void refusesASecondCopyWhenAskedTo(Partner partner) throws IOException {
    open(partner).detectDuplicates();
    send(file);
    collect();

    send(file);

    assertThat(bank.books().paidTwice()).isEmpty();
    assertThat(collect()).containsOnly(DUPLICATE);
  }

  @Test
  void refusesOneFileAndThenPaysInSilence() throws IOException {
    open(SEPA).refuseNextFile();
    send(file);
    assertThat(collect()).containsOnly(REFUSED);

    bank.replies().silent(true);
    send(file);

    assertThat(collect()).isEmpty();
    assertThat(bank.books().of(payouts.get(0).reference()))
        .extracting(Booking::state)
        .containsExactly(State.REFUSED, State.PAID);
  }

  @Test
  void paysAWholeFileThatWasNeverClosedButNoPartOfOne() {
    open(SEPA).set("sftp.delivery", "direct");
    send(Arrays.copyOf(file, file.length - 30));
    assertThat(bank.books().unreadable()).hasSize(1);
    assertThat(states()).isEmpty();

    bank.faults().dropBefore(Step.CLOSE);
    send(file);

    assertThat(states()).hasSize(3).containsOnly(State.PAID);
  }

  @Test
  void sweepsOnDemand() {
    open(SEPA).sweepAtOnce(false);
    send(file);
    assertThat(states()).isEmpty();

    bank.sweep();

    assertThat(states()).hasSize(3);
    assertThat(bank.server().uploaded()).isEmpty();
  }

  @Test
  void repeatsDelaysAndReordersItsReplies() throws IOException {
    Replies replies = open(SEPA).replies();
    replies.duplicate(true);
    replies.delay(Duration.ofHours(1));
    replies.holdBack();
    send(file);
    bank.returnPayout(payouts.get(0).reference());
    replies.releaseReversed();
    assertThat(collect()).isEmpty();

    now = now.plus(Duration.ofHours(1));

    assertThat(collect()).startsWith(RETURNED, RETURNED, PAID).endsWith(ACCEPTED, ACCEPTED);
  }

  @Test
  void mayStillBeWritingAReply() {
    open(SEPA).replies().writeSlowly();
    bank.replies().leave("reply", file);
    Path reply = bank.server().downloads().resolve("reply");
    assertThat(reply).hasSize(file.length / 2);

    bank.replies().finishWriting();

    assertThat(reply).hasBinaryContent(file);
  }

  @Test
  void withPgpTakesOnlySealedFilesAndKeepsThemPlain() throws IOException {
    open(SEPA).withPgp();
    send(file);
    assertThat(states()).isEmpty();

    var sealed = new ByteArrayOutputStream();
    customer().pgp().orElseThrow().seal("pay", new ByteArrayInputStream(file), sealed);
    send(sealed.toByteArray());

    assertThat(bank.received().resolve("pay")).hasBinaryContent(file);
    assertThat(collect()).contains(PAID);
  }

  private Bank open(Partner partner) {
    InstantSource time = () -> now;
    bank = new Bank(folder, partner.format(), time.withZone(ZoneOffset.UTC));
    payouts = partner.payouts(3, 1);
    try {
      file = partner.write(payouts);
    } catch (IOException e) {
      throw new AssertionError(e);
    }
    return bank;
  }

  private dev.baton.activities.partner.Partner customer() {
    var calendars = new PipelineFolder(folder.resolve("none"));
    return new Partners(Map.of("a", bank.settings()), calendars::calendar, List.of()).get("a");
  }

  private void send(byte[] bytes) {
    try (SftpSession session = customer().connect()) {
      session.delivery("pay", "1").stage(() -> new ByteArrayInputStream(bytes)).show();
    }
  }

  /** Downloads and removes the replies, and gives what Baton makes of them. */
  private List<Meaning> collect() throws IOException {
    List<Meaning> meanings = new ArrayList<>();
    var customer = customer();
    try (SftpSession session = customer.connect()) {
      for (RemoteFile reply : session.list()) {
        try (InputStream in =
            customer
                .pgp()
                .map(pgp -> pgp.open(() -> session.read(reply).orElseThrow(), 1 << 20))
                .orElseGet(() -> session.read(reply).orElseThrow())) {
          BankFiles.read(in, said -> meanings.add(said.meaning()));
        }
        session.remove(reply.name());
      }
    }
    return meanings;
  }

  private List<State> states() {
    return bank.books().bookings().stream().map(Booking::state).toList();
  }
}
