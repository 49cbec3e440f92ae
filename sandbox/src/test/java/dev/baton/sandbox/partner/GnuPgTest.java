package dev.baton.sandbox.partner;

import static dev.baton.activities.job.JobFailure.Next.HALT;
import static dev.baton.activities.job.JobFailure.Next.RETRY;
import static dev.baton.sandbox.partner.Fixtures.assertFails;
import static dev.baton.sandbox.partner.Fixtures.noise;
import static dev.baton.sandbox.partner.Fixtures.partner;
import static dev.baton.sandbox.partner.Fixtures.program;
import static dev.baton.sandbox.partner.Fixtures.source;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.activities.job.JobFailure;
import dev.baton.activities.partner.pgp.Pgp;
import dev.baton.activities.partner.pgp.UntrustedFile;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** GnuPG plays the bank, with a home of its own and no way to reach a key server. */
class GnuPgTest {
  private static final byte[] FILE = noise(200_000);
  private static final String TO_US = "--encrypt --recipient us@example.test ";
  private static final String BY_BANK = "--sign --local-user bank@example.test ";

  @TempDir static Path home;

  @BeforeAll
  static void makeKeys() throws Exception {
    // The default takes a third of a second to unlock a key.
    Files.writeString(home.resolve("gpg-agent.conf"), "s2k-count 65536\ndisable-scdaemon\n");
    gpg("--quick-generate-key bank@example.test rsa2048 sign,encr never");
    gpg("--quick-generate-key us@example.test future-default default never");
    gpg("--quick-generate-key other@example.test future-default default never");
    gpg(
        "--faked-system-time 20200101T000000 --quick-generate-key old@example.test future-default default 1d");
    gpg("--output us --armor --export-secret-keys us@example.test");
    gpg("--output us-subkeys --export-secret-subkeys us@example.test");
    gpg("--output bank --export bank@example.test");
    gpg("--output old --export old@example.test");
    gpg("--output several --armor --export old@example.test other@example.test bank@example.test");
  }

  @AfterAll
  static void stopAgent() throws Exception {
    if (Files.exists(home.resolve("private-keys-v1.d"))) {
      Fixtures.run(
          home, List.of(program("gpgconf"), "--homedir", home.toString(), "--kill", "all"));
    }
  }

  @ParameterizedTest
  @CsvSource({"true, true, false", "true, true, true", "true, false, false", "false, true, true"})
  void gnuPgReadsWhatBatonSeals(boolean sign, boolean encrypt, boolean armor) throws Exception {
    byte[] sealed =
        seal(pgp("pgp.sign", "" + sign, "pgp.encrypt", "" + encrypt, "pgp.armor", "" + armor));
    Files.write(home.resolve("in"), sealed);

    String status = gpg("--status-fd 1 --output out --decrypt in");

    assertThat(home.resolve("out")).hasBinaryContent(FILE);
    assertThat(status.matches("(?s).*GOODSIG \\w+ us@example.test.*")).isEqualTo(sign);
    assertThat(status.contains("DECRYPTION_OKAY")).isEqualTo(encrypt);
    assertThat(new String(sealed, ISO_8859_1).startsWith("-----BEGIN PGP")).isEqualTo(armor);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        TO_US + BY_BANK,
        TO_US + BY_BANK + "--armor",
        BY_BANK,
        TO_US + BY_BANK + "--compress-algo bzip2"
      })
  void batonReadsWhatGnuPgSeals(String how) throws Exception {
    assertThat(open(pgp(), fromBank(FILE, how))).isEqualTo(FILE);
  }

  @Test
  void aBankWhoseClockIsAheadIsStillBelieved() throws Exception {
    String ahead = "--faked-system-time " + Instant.now().plusSeconds(600).getEpochSecond();

    assertThat(open(pgp(), fromBank(FILE, TO_US + BY_BANK + ahead))).isEqualTo(FILE);
  }

  @Test
  void readsClearSignedText() throws Exception {
    byte[] sealed =
        fromBank("one\ntwo\n".getBytes(ISO_8859_1), "--clear-sign --local-user bank@example.test");

    assertThat(new String(open(pgp(), sealed), ISO_8859_1).lines()).containsExactly("one", "two");
  }

  @ParameterizedTest
  @CsvSource({
    TO_US + ", is not signed",
    "--store, is not signed",
    TO_US + "--sign --local-user other@example.test, not by a key in pgp.partnerKey",
    BY_BANK + "--encrypt --recipient other@example.test, not encrypted to a key in pgp.key"
  })
  void givesNoByteOfAFileThatIsNotTheBanks(String how, String why) throws Exception {
    assertUntrusted(fromBank(FILE, how), why);
  }

  @Test
  void givesNoByteOfAPlainChangedOrCutFile() throws Exception {
    byte[] changed = fromBank(FILE, BY_BANK + "--compress-algo none");
    changed[100_000] ^= 1;
    byte[] whole = fromBank(FILE, TO_US + BY_BANK);

    assertUntrusted("101 021000021".getBytes(ISO_8859_1), "is not signed");
    assertUntrusted(changed, "signature is wrong");
    assertUntrusted(Arrays.copyOf(whole, whole.length - 10), "not a whole PGP message");
  }

  @Test
  void stopsUnpackingAtTheLimit() throws Exception {
    assertUntrusted(fromBank(new byte[FILE.length + 1], TO_US + BY_BANK), "limit of 200000 bytes");
  }

  @Test
  void takesUnsignedFilesOnlyWhenTold() throws Exception {
    Pgp unsigned =
        pgp("pgp.incoming", "unsigned", "pgp.keyFile", home.resolve("us-subkeys").toString());

    assertThat(open(unsigned, fromBank(FILE, TO_US))).isEqualTo(FILE);
    assertThat(open(pgp("pgp.incoming", "plain"), FILE)).isEqualTo(FILE);
  }

  @Test
  void aFailureOfTheSourceIsNotBlamedOnTheFile() throws Exception {
    byte[] start = Arrays.copyOf(fromBank(FILE, TO_US + BY_BANK), 100_000);
    InputStream failing =
        new InputStream() {
          @Override
          public int read() {
            return read(start, 0, 1);
          }

          @Override
          public int read(byte[] bytes, int from, int length) {
            throw JobFailure.retry("The bucket is down.");
          }
        };

    assertFails(
            RETRY,
            () -> pgp().open(() -> new SequenceInputStream(source(start).get(), failing), 1 << 20))
        .isEqualTo("The bucket is down.");
  }

  @Test
  void anExpiredKeyHaltsUnlessAnotherServes() throws Exception {
    assertFails(HALT, () -> seal(pgp("pgp.partnerKeyFile", home.resolve("old").toString())))
        .contains("pgp.partnerKeyFile", "expired");

    Pgp several = pgp("pgp.partnerKeyFile", home.resolve("several").toString());
    Files.write(home.resolve("in"), seal(several));
    assertThat(gpg("--status-fd 1 --output out --decrypt in")).contains("DECRYPTION_OKAY");
    assertThat(open(several, fromBank(FILE, TO_US + BY_BANK))).isEqualTo(FILE);
  }

  @Test
  void aWrongPassphraseIsAFaultOfTheSettings() {
    assertThatThrownBy(() -> pgp("pgp.passphrase", "hunter2"))
        .hasMessageContaining("pgp.passphrase does not unlock it")
        .hasMessageNotContaining("hunter2");
  }

  private static void assertUntrusted(byte[] sealed, String why) {
    assertThatThrownBy(() -> pgp().open(source(sealed), FILE.length))
        .isInstanceOf(UntrustedFile.class)
        .hasMessageContaining(why);
  }

  private static Pgp pgp(String... changes) {
    var settings =
        Map.of(
            "shadow",
            "true",
            "pgp.keyFile",
            home.resolve("us").toString(),
            "pgp.passphrase",
            "sesame",
            "pgp.partnerKeyFile",
            home.resolve("bank").toString());
    return partner(settings, changes).pgp().orElseThrow();
  }

  private static byte[] seal(Pgp pgp) throws IOException {
    var sealed = new ByteArrayOutputStream();
    pgp.seal("a.ach", new ByteArrayInputStream(FILE), sealed);
    return sealed.toByteArray();
  }

  private static byte[] open(Pgp pgp, byte[] sealed) throws IOException {
    try (InputStream plain = pgp.open(source(sealed), FILE.length)) {
      return plain.readAllBytes();
    }
  }

  private static byte[] fromBank(byte[] plain, String how) throws Exception {
    Files.write(home.resolve("in"), plain);
    gpg("--output out " + how + " in");
    return Files.readAllBytes(home.resolve("out"));
  }

  private static String gpg(String arguments) throws Exception {
    List<String> command = new ArrayList<>(List.of(program("gpg"), "--homedir", home.toString()));
    String always =
        "--batch --yes --disable-dirmngr --no-auto-key-locate --trust-model always"
            + " --pinentry-mode loopback --passphrase sesame ";
    command.addAll(List.of((always + arguments).split(" +")));
    return Fixtures.run(home, command);
  }
}
