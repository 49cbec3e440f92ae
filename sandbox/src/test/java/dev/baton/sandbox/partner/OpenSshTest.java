package dev.baton.sandbox.partner;

import static dev.baton.activities.job.JobFailure.Next.HALT;
import static dev.baton.sandbox.partner.Fixtures.assertFails;
import static dev.baton.sandbox.partner.Fixtures.noise;
import static dev.baton.sandbox.partner.Fixtures.partner;
import static dev.baton.sandbox.partner.Fixtures.program;
import static dev.baton.sandbox.partner.Fixtures.source;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.activities.partner.sftp.Outcome;
import dev.baton.activities.partner.sftp.SftpSession;
import dev.baton.sandbox.Loopback;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Against OpenSSH's own server, which serves only SFTP, on loopback, to this test's keys. */
class OpenSshTest {
  private static final String USER = System.getProperty("user.name");
  private static final String PASSPHRASE = "correct horse";
  private static final int PORT = Loopback.freePort();

  @TempDir static Path home;
  private static Process sshd;

  private Path folder;

  @BeforeAll
  static void start() throws Exception {
    String program = program("sshd");
    for (String type : List.of("ed25519", "ecdsa", "rsa")) {
      keygen("-t", type, "-N", "", "-f", "host_" + type);
    }
    keygen("-t", "ed25519", "-a", "2", "-N", PASSPHRASE, "-f", "ed25519");
    keygen("-t", "rsa", "-b", "2048", "-a", "2", "-N", PASSPHRASE, "-f", "rsa");
    keygen("-t", "rsa", "-b", "2048", "-m", "PEM", "-N", PASSPHRASE, "-f", "pem");
    Files.writeString(
        home.resolve("authorized"), text("ed25519.pub") + text("rsa.pub") + text("pem.pub"));
    Files.writeString(home.resolve("passphrase"), PASSPHRASE + "\n");
    Path config =
        Files.writeString(
            home.resolve("config"),
            """
            ListenAddress 127.0.0.1:%2$d
            HostKey %1$s/host_ed25519
            HostKey %1$s/host_ecdsa
            HostKey %1$s/host_rsa
            AuthorizedKeysFile %1$s/authorized
            AllowUsers %3$s
            AuthenticationMethods publickey
            DisableForwarding yes
            ForceCommand internal-sftp
            Subsystem sftp internal-sftp
            PidFile none
            StrictModes no
            LogLevel INFO
            """
                .formatted(home, PORT, USER));
    if (USER.equals("root") && Files.isDirectory(Path.of("/run"))) {
      // As root it needs this empty folder, which its service would otherwise make.
      Files.createDirectories(Path.of("/run/sshd"));
    }
    sshd = new ProcessBuilder(program, "-D", "-e", "-f", config.toString()).start();
    BufferedReader log = sshd.errorReader();
    List<String> said = new ArrayList<>();
    assertThat(log.lines().peek(said::add).anyMatch(line -> line.contains("Server listening")))
        .as("sshd started, but said %s", said)
        .isTrue();
  }

  @AfterAll
  static void stop() throws InterruptedException {
    if (sshd != null) {
      sshd.destroy();
      sshd.waitFor();
    }
  }

  @BeforeEach
  void newFolder(@TempDir Path fresh) {
    folder = fresh;
  }

  @ParameterizedTest
  @CsvSource({"rename, ed25519", "direct, rsa", "rename, pem"})
  void sendsAndReceives(String mode, String key) throws IOException {
    byte[] file = noise(3_000_001);
    try (SftpSession session = connect("sftp.delivery", mode, "sftp.keyFile", path(key))) {
      var staged = session.delivery("a.ach", "1").stage(source(file));
      assertThat(folder.resolve("a.ach")).doesNotExist();
      assertThat(staged.show()).isEqualTo(new Outcome.Delivered());
      assertThat(folder.resolve("a.ach")).hasBinaryContent(file);

      assertThat(session.list()).containsExactly(session.stat("a.ach").orElseThrow());
      try (InputStream in = session.read(session.list().get(0)).orElseThrow()) {
        assertThat(in.readAllBytes()).isEqualTo(file);
      }
      assertThat(session.remove("a.ach")).isTrue();
    }
    assertThat(folder).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(strings = {"rename", "direct"})
  void aFileThatAppearsMeanwhileIsNotReplaced(String mode) throws IOException {
    try (SftpSession session = connect("sftp.delivery", mode)) {
      var staged = session.delivery("a.ach", "1").stage(source(noise(10)));
      Path other = Files.writeString(folder.resolve("a.ach"), "other");

      assertThat(staged.show()).isNotEqualTo(new Outcome.Delivered());
      assertThat(other).hasContent("other");
    }
  }

  @Test
  void aMissingUploadFolderIsADefiniteRefusal() {
    try (SftpSession session =
        connect("sftp.temporaryFolder", folder.toString(), "sftp.uploadFolder", folder + "/no")) {
      assertThat(session.delivery("a.ach", "1").stage(source(noise(10))).show())
          .isInstanceOf(Outcome.Refused.class);
    }
    assertThat(folder).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(strings = {"ed25519", "ecdsa", "rsa"})
  void anyOneOfTheServersKeysCanBePinned(String type) throws Exception {
    String line = "bank.example " + text("host_" + type + ".pub");
    for (String pin : List.of(line, text("rsa.pub") + keygen("-l", "-f", "host_" + type))) {
      try (SftpSession session = connect("sftp.hostKey", pin)) {
        assertThat(session.list()).isEmpty();
      }
    }
  }

  @Test
  void anotherHostKeyOrUserKeyHalts() {
    assertFails(HALT, () -> connect("sftp.hostKey", text("ed25519.pub")))
        .contains("no key that is in sftp.hostKey");
    assertFails(HALT, () -> connect("sftp.keyFile", path("host_ecdsa")))
        .contains("refused the login");
  }

  private SftpSession connect(String... changes) {
    try {
      return partner(
              Map.of(
                  "sftp.host", "127.0.0.1",
                  "sftp.port", String.valueOf(PORT),
                  "sftp.user", USER,
                  "sftp.hostKey", text("host_ed25519.pub"),
                  "sftp.keyFile", path("ed25519"),
                  "sftp.passphraseFile", path("passphrase"),
                  "sftp.delivery", "rename",
                  "sftp.uploadFolder", folder.toString(),
                  "sftp.downloadFolder", folder + "/"),
              changes)
          .connect();
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }

  private static String keygen(String... arguments) throws Exception {
    List<String> command = new ArrayList<>(List.of(program("ssh-keygen")));
    command.addAll(List.of(arguments));
    return Fixtures.run(home, command);
  }

  private static String text(String file) throws IOException {
    return Files.readString(home.resolve(file));
  }

  private static String path(String file) {
    return home.resolve(file).toString();
  }
}
