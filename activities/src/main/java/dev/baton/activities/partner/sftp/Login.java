package dev.baton.activities.partner.sftp;

import dev.baton.activities.job.JobFailure;
import dev.baton.activities.partner.setting.Secret;
import dev.baton.activities.partner.setting.Section;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.util.Optional;
import org.apache.sshd.common.NamedResource;
import org.apache.sshd.common.config.keys.FilePasswordProvider;
import org.apache.sshd.common.util.security.SecurityUtils;

/** Who Baton is to a server. Some banks ask for both a key and a password. */
public record Login(
    String user, Optional<Secret> key, Optional<Secret> passphrase, Optional<Secret> password) {

  static Login read(Section keys) {
    Login login =
        new Login(
            keys.required("sftp.user", "the name to log in with", text -> text).orElse(""),
            keys.secret("sftp.key"),
            keys.secret("sftp.passphrase"),
            keys.secret("sftp.password"));
    if (login.key.isEmpty() && login.password.isEmpty()) {
      keys.fault("sftp", "has no way to log in. Give key, keyFile, password or passwordFile.");
    }
    keys.rehearse(login::keyPair);
    login.password.ifPresent(password -> keys.rehearse(password::text));
    return login;
  }

  Optional<KeyPair> keyPair() {
    return key.map(this::unlock);
  }

  private KeyPair unlock(Secret key) {
    var text = new ByteArrayInputStream(key.bytes());
    var phrase = FilePasswordProvider.of(passphrase.map(Secret::text).orElse(""));
    try {
      return SecurityUtils.loadKeyPairIdentities(null, NamedResource.ofName("key"), text, phrase)
          .iterator()
          .next();
    } catch (IOException | GeneralSecurityException | RuntimeException mayQuoteTheKey) {
      throw JobFailure.halt(
          key
              + " is not a private key in OpenSSH or PEM form, or sftp.passphrase does not unlock it.");
    }
  }
}
