package dev.baton.sandbox.bank.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.config.keys.PublicKeyEntry;
import org.apache.sshd.common.config.keys.writer.openssh.OpenSSHKeyPairResourceWriter;
import org.apache.sshd.common.file.virtualfs.VirtualFileSystemFactory;
import org.apache.sshd.common.kex.BuiltinDHFactories;
import org.apache.sshd.common.keyprovider.KeyPairProvider;
import org.apache.sshd.core.CoreModuleProperties;
import org.apache.sshd.server.ServerBuilder;
import org.apache.sshd.server.SshServer;
import org.apache.sshd.server.channel.ChannelSession;
import org.apache.sshd.server.command.Command;
import org.apache.sshd.sftp.server.SftpSubsystemFactory;

/** An SFTP server with the folders {@code upload} and {@code download}, and nothing behind them. */
public final class BankServer implements AutoCloseable {
  public static final String USER = "baton";

  /** It lets a client in as well as the key does. */
  public static final String PASSWORD = "sandbox-password";

  private static final KeyPair HOST_KEY = newKey();
  private static final KeyPair USER_KEY = newKey();

  private final Faults faults = new Faults();
  private final Set<String> open = new HashSet<>();
  private final SshServer server = SshServer.setUpDefaultServer();
  private final Path root;
  private final Object lock;
  private final Runnable onChange;

  /**
   * Starts a server on a free port.
   *
   * @param lock held by whoever takes files from the upload folder
   * @param onChange runs at each login, and after a close or rename but before it is answered
   */
  public BankServer(Path root, Object lock, Runnable onChange) throws IOException {
    this.root = root.toAbsolutePath();
    this.lock = lock;
    this.onChange = onChange;
    Files.createDirectories(uploads());
    Files.createDirectories(downloads());
    server.setHost("127.0.0.1");
    server.setKeyPairProvider(KeyPairProvider.wrap(HOST_KEY));
    // The cheapest exchange, for simulations that log in thousands of times.
    server.setKeyExchangeFactories(
        List.of(ServerBuilder.DH2KEX.apply(BuiltinDHFactories.curve25519)));
    server.setPublickeyAuthenticator(
        (user, key, session) ->
            user.equals(USER) && KeyUtils.compareKeys(key, USER_KEY.getPublic()));
    server.setPasswordAuthenticator(
        (user, password, session) -> user.equals(USER) && password.equals(PASSWORD));
    server.setFileSystemFactory(new VirtualFileSystemFactory(this.root));
    server.setSubsystemFactories(
        List.of(
            new SftpSubsystemFactory() {
              @Override
              public Command createSubsystem(ChannelSession channel) {
                changed();
                return new Visit(channel, this, BankServer.this);
              }
            }));
    CoreModuleProperties.NIO_WORKERS.set(server, 2);
    CoreModuleProperties.TCP_NODELAY.set(server, true);
    server.start();
  }

  public Faults faults() {
    return faults;
  }

  public Path uploads() {
    return root.resolve("upload");
  }

  public Path downloads() {
    return root.resolve("download");
  }

  /** The files in the upload folder that no client has open, temporary ones included. */
  public List<String> uploaded() {
    synchronized (lock) {
      return names(uploads()).stream().filter(name -> !open.contains(name)).toList();
    }
  }

  /** The files in the download folder. */
  public List<String> waiting() {
    return names(downloads());
  }

  /** A partner's {@code sftp} settings for this server. */
  public Map<String, String> settings() {
    var key = new ByteArrayOutputStream();
    try {
      OpenSSHKeyPairResourceWriter.INSTANCE.writePrivateKey(USER_KEY, "", null, key);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
    return Map.of(
        "sftp.host",
        "127.0.0.1",
        "sftp.port",
        String.valueOf(server.getPort()),
        "sftp.hostKey",
        PublicKeyEntry.toString(HOST_KEY.getPublic()),
        "sftp.user",
        USER,
        "sftp.key",
        key.toString(UTF_8),
        "sftp.delivery",
        "rename",
        "sftp.uploadFolder",
        "upload",
        "sftp.downloadFolder",
        "download");
  }

  Object lock() {
    return lock;
  }

  void opened(String path) {
    open.add(new File(path).getName());
  }

  void closed(String path) {
    synchronized (lock) {
      open.remove(new File(path).getName());
    }
    changed();
  }

  void changed() {
    onChange.run();
  }

  private static List<String> names(Path folder) {
    return Stream.of(Objects.requireNonNullElse(folder.toFile().list(), new String[0]))
        .sorted()
        .toList();
  }

  private static KeyPair newKey() {
    try {
      return KeyUtils.generateKeyPair(KeyPairProvider.SSH_ED25519, 256);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public void close() {
    server.close(true);
    faults.mend();
  }
}
