package dev.baton.activities.partner.pgp;

import dev.baton.activities.job.JobFailure;
import dev.baton.activities.partner.setting.Secret;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.bouncycastle.openpgp.PGPException;
import org.bouncycastle.openpgp.api.OpenPGPCertificate;
import org.bouncycastle.openpgp.api.OpenPGPKey;
import org.pgpainless.PGPainless;
import org.pgpainless.key.protection.SecretKeyRingProtector;
import org.pgpainless.util.Passphrase;

/** Our keys and the partner's. Each setting may hold several, for the time when one is replaced. */
record Keys(Optional<Secret> key, Optional<Secret> passphrase, Optional<Secret> partnerKey) {
  static final PGPainless PGP = PGPainless.getInstance();

  private interface Parser<T> {
    List<T> parse(byte[] bytes) throws IOException;
  }

  List<OpenPGPKey> ours() {
    return parse(key, PGP.readKey()::parseKeys, "a secret key, as gpg --export-secret-keys");
  }

  List<OpenPGPCertificate> theirs() {
    return parse(partnerKey, PGP.readKey()::parseCertificates, "a public key, as gpg --export");
  }

  SecretKeyRingProtector protector() {
    return passphrase
        .map(it -> SecretKeyRingProtector.unlockAnyKeyWith(Passphrase.fromPassword(it.text())))
        .orElseGet(SecretKeyRingProtector::unprotectedKeys);
  }

  /** Otherwise a wrong passphrase would look like a fault of each file that arrives. */
  void checkPassphrase() {
    char[] phrase = passphrase.map(it -> it.text().toCharArray()).orElse(null);
    for (OpenPGPKey ours : ours()) {
      try {
        for (OpenPGPKey.OpenPGPSecretKey part : ours.getSecretKeys().values()) {
          // A primary key that is kept offline is exported without its secret.
          if (part.isLocked() && !part.getPGPSecretKey().isPrivateKeyEmpty()) {
            part.unlock(phrase);
          }
        }
      } catch (PGPException | RuntimeException e) {
        throw JobFailure.halt(
            key.orElseThrow() + " is locked, and pgp.passphrase does not unlock it.");
      }
    }
  }

  private static <T> List<T> parse(Optional<Secret> secret, Parser<T> parser, String what) {
    if (secret.isEmpty()) {
      return List.of();
    }
    byte[] bytes = secret.get().bytes();
    List<T> found;
    try {
      found = parser.parse(bytes);
    } catch (IOException | RuntimeException mayQuoteTheKey) {
      found = List.of();
    }
    if (found.isEmpty()) {
      throw JobFailure.halt(secret.get() + " must hold " + what + " writes it.");
    }
    return found;
  }
}
