package dev.baton.activities.partner.sftp;

import dev.baton.activities.job.JobFailure;
import dev.baton.activities.partner.setting.Secret;
import java.io.IOException;
import java.security.KeyPair;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import org.apache.sshd.client.ClientBuilder;
import org.apache.sshd.client.SshClient;
import org.apache.sshd.client.auth.keyboard.UserAuthKeyboardInteractiveFactory;
import org.apache.sshd.client.auth.password.UserAuthPasswordFactory;
import org.apache.sshd.client.auth.pubkey.UserAuthPublicKeyFactory;
import org.apache.sshd.client.config.hosts.HostConfigEntryResolver;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.NamedFactory;
import org.apache.sshd.common.SshConstants;
import org.apache.sshd.common.SshException;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.keyprovider.KeyIdentityProvider;
import org.apache.sshd.common.session.SessionHeartbeatController.HeartbeatType;
import org.apache.sshd.common.signature.Signature;
import org.apache.sshd.core.CoreModuleProperties;
import org.apache.sshd.sftp.SftpModuleProperties;
import org.apache.sshd.sftp.client.SftpClient;
import org.apache.sshd.sftp.client.SftpClientFactory;
import org.apache.sshd.sftp.client.SftpVersionSelector;

/** Makes one connection, with nothing from the machine's own SSH configuration. */
final class Dialler implements AutoCloseable {
  private final String partner;
  private final SftpSettings settings;
  private final SshClient client = ClientBuilder.builder().build();
  private final List<NamedFactory<Signature>> signatures = client.getSignatureFactories();

  /** The fingerprints of the keys that the server offered in vain, by type. */
  private final Map<String, String> strangers = new ConcurrentSkipListMap<>();

  Dialler(String partner, SftpSettings settings) {
    this.partner = partner;
    this.settings = settings;
    client.setHostConfigEntryResolver(HostConfigEntryResolver.EMPTY);
    client.setKeyIdentityProvider(KeyIdentityProvider.EMPTY_KEYS_PROVIDER);
    client.setUserAuthFactories(
        List.of(
            new UserAuthPublicKeyFactory(signatures),
            UserAuthPasswordFactory.INSTANCE,
            UserAuthKeyboardInteractiveFactory.INSTANCE));
    client.setServerKeyVerifier(
        (session, address, key) -> {
          String fingerprint = HostKeys.fingerprint(key);
          boolean pinned = settings.hostKeys().fingerprints().contains(fingerprint);
          if (!pinned) {
            strangers.put(KeyUtils.getKeyType(key), fingerprint);
          }
          return pinned;
        });
    Duration timeout = settings.timeout();
    CoreModuleProperties.NIO_WORKERS.set(client, 1);
    CoreModuleProperties.TCP_NODELAY.set(client, true);
    CoreModuleProperties.PASSWORD_PROMPTS.set(client, 1);
    CoreModuleProperties.AUTH_TIMEOUT.set(client, timeout);
    SftpModuleProperties.SFTP_CHANNEL_OPEN_TIMEOUT.set(client, timeout);
    // This also bounds the wait for each answer. The heartbeat keeps a quiet session open.
    CoreModuleProperties.IDLE_TIMEOUT.set(client, timeout);
    client.setSessionHeartbeat(HeartbeatType.IGNORE, timeout.dividedBy(3));
  }

  /** A server has a key of each type, and a fingerprint does not say which one was pinned. */
  SftpClient dial() {
    Optional<KeyPair> key = settings.login().keyPair();
    Optional<String> password = settings.login().password().map(Secret::text);
    while (true) {
      int refused = strangers.size();
      try {
        return logIn(key, password);
      } catch (IOException | RuntimeException e) {
        if (strangers.size() == refused || untried().isEmpty()) {
          throw explain(e);
        }
      }
    }
  }

  private SftpClient logIn(Optional<KeyPair> key, Optional<String> password) throws IOException {
    client.setSignatureFactories(untried());
    if (!client.isStarted()) {
      client.start();
    }
    ClientSession session =
        client
            .connect(settings.login().user(), settings.host(), settings.port())
            .verify(settings.timeout())
            .getSession();
    key.ifPresent(session::addPublicKeyIdentity);
    password.ifPresent(session::addPasswordIdentity);
    session.auth().verify(settings.timeout());
    return SftpClientFactory.instance()
        .createSftpClient(session, SftpVersionSelector.fixedVersionSelector(3));
  }

  private List<NamedFactory<Signature>> untried() {
    return signatures.stream()
        .filter(kind -> !kind.getName().contains("-cert-") && !strangers.containsKey(type(kind)))
        .sorted(Comparator.comparing(kind -> !settings.hostKeys().types().contains(type(kind))))
        .toList();
  }

  private static String type(NamedFactory<Signature> kind) {
    return KeyUtils.getCanonicalKeyType(kind.getName());
  }

  private JobFailure explain(Exception e) {
    String server = "%s's server %s:%d".formatted(partner, settings.host(), settings.port());
    int code = e instanceof SshException ssh ? ssh.getDisconnectCode() : 0;
    if (code == SshConstants.SSH2_DISCONNECT_NO_MORE_AUTH_METHODS_AVAILABLE) {
      // Trying again could lock the account.
      return JobFailure.halt(
          server + " refused the login. Check sftp.user, and the key or password.");
    }
    boolean noAlgorithm = code == SshConstants.SSH2_DISCONNECT_KEY_EXCHANGE_FAILED;
    if (!strangers.isEmpty()
        && (noAlgorithm || code == SshConstants.SSH2_DISCONNECT_HOST_KEY_NOT_VERIFIABLE)) {
      return JobFailure.halt(
          "%s has no key that is in sftp.hostKey. It offered %s. Confirm a new key with the partner before you add it."
              .formatted(server, String.join(" and ", strangers.values())));
    }
    if (noAlgorithm) {
      return JobFailure.halt(server + " shares no SSH algorithms with Baton: " + e.getMessage());
    }
    return JobFailure.retry("Could not connect to " + server + ": " + Answers.words(e) + ".");
  }

  @Override
  public void close() {
    client.close(true);
  }
}
