package dev.baton.activities.partner.pgp;

import dev.baton.activities.job.JobFailure;
import dev.baton.activities.partner.setting.Section;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.function.Supplier;
import org.bouncycastle.bcpg.SymmetricKeyAlgorithmTags;
import org.bouncycastle.openpgp.PGPException;
import org.bouncycastle.openpgp.api.MessageEncryptionMechanism;
import org.bouncycastle.openpgp.api.OpenPGPCertificate;
import org.bouncycastle.openpgp.api.OpenPGPKey;
import org.pgpainless.algorithm.DocumentSignatureType;
import org.pgpainless.encryption_signing.EncryptionOptions;
import org.pgpainless.encryption_signing.ProducerOptions;
import org.pgpainless.encryption_signing.SigningOptions;

/**
 * PGP with one partner, as its {@code pgp} settings say. Keys and signatures are judged by real
 * time, as the partner judges them.
 */
public final class Pgp {
  /** What the partner's files are. */
  enum Incoming {
    SIGNED,
    UNSIGNED,
    PLAIN
  }

  private final Keys keys;
  private final boolean sign;
  private final boolean encrypt;
  private final boolean armor;
  private final Incoming incoming;

  private Pgp(Section given) {
    keys =
        new Keys(
            given.secret("pgp.key"),
            given.secret("pgp.passphrase"),
            given.secret("pgp.partnerKey"));
    sign = given.flag("pgp.sign", true);
    encrypt = given.flag("pgp.encrypt", true);
    armor = given.flag("pgp.armor", false);
    incoming =
        given
            .optional("pgp.incoming", "signed, unsigned or plain", Section.oneOf(Incoming.values()))
            .orElse(Incoming.SIGNED);
  }

  /** Expiry is left to the job: an expired key must not keep a worker from its other work. */
  public static Pgp read(Section given) {
    Pgp pgp = new Pgp(given);
    if (pgp.keys.key().isEmpty() && (pgp.sign || pgp.incoming == Incoming.UNSIGNED)) {
      given.fault("pgp.key", "is missing. Give your secret key, or its file as keyFile.");
    }
    if (pgp.keys.partnerKey().isEmpty() && (pgp.encrypt || pgp.incoming == Incoming.SIGNED)) {
      given.fault(
          "pgp.partnerKey", "is missing. Give their public key, or its file as partnerKeyFile.");
    }
    given.rehearse(pgp.keys::checkPassphrase);
    given.rehearse(pgp.keys::theirs);
    return pgp;
  }

  /**
   * Signs and encrypts a file on its way to {@code out}, and closes neither stream. Each call gives
   * different bytes, so store the result to send it again.
   *
   * @param name the name that the partner's PGP gives the plain file
   */
  public void seal(String name, InputStream plain, OutputStream out) throws IOException {
    if (!sign && !encrypt) {
      plain.transferTo(out);
      return;
    }
    try {
      ProducerOptions options =
          new ProducerOptions(encrypt ? encryption() : null, sign ? signing() : null)
              .setAsciiArmor(armor)
              .setHideArmorHeaders(true)
              .setFileName(name);
      // Not closed after a failure: that would sign a part of the file.
      OutputStream sealed = Keys.PGP.generateMessage().onOutputStream(out).withOptions(options);
      plain.transferTo(sealed);
      sealed.close();
    } catch (PGPException e) {
      throw JobFailure.halt("PGP could not use the partner's pgp keys: " + e.getMessage());
    }
  }

  /**
   * A file from the partner, decrypted. It is read once to its end to check the signature, and only
   * then again for the caller, so {@code stored} must give the same bytes each time.
   *
   * @param mostBytes the limit on the plain file, however well it was compressed
   * @throws UntrustedFile if the fault is the file's
   */
  public InputStream open(Supplier<InputStream> stored, long mostBytes) {
    return incoming == Incoming.PLAIN
        ? stored.get()
        : new Opener(keys, incoming == Incoming.SIGNED, mostBytes).open(stored);
  }

  private EncryptionOptions encryption() {
    List<OpenPGPCertificate> usable =
        keys.theirs().stream().filter(it -> Keys.PGP.inspect(it).isUsableForEncryption()).toList();
    if (usable.isEmpty()) {
      throw unusable(keys.partnerKey().orElseThrow() + " has no key to encrypt to");
    }
    // GnuPG and the standard disagree on AEAD, and banks' software often knows neither.
    EncryptionOptions options =
        EncryptionOptions.get(Keys.PGP)
            .overrideEncryptionMechanism(
                MessageEncryptionMechanism.integrityProtected(SymmetricKeyAlgorithmTags.AES_256));
    usable.forEach(options::addRecipient);
    return options;
  }

  private SigningOptions signing() {
    OpenPGPKey key =
        keys.ours().stream()
            .filter(it -> Keys.PGP.inspect(it).isUsableForSigning())
            .findFirst()
            .orElseThrow(() -> unusable(keys.key().orElseThrow() + " has no key to sign with"));
    return SigningOptions.get(Keys.PGP)
        .addInlineSignature(keys.protector(), key, DocumentSignatureType.BINARY_DOCUMENT);
  }

  private static JobFailure unusable(String what) {
    return JobFailure.halt(what + ": it has expired, is revoked or is too weak. Replace it.");
  }

  @Override
  public String toString() {
    return "Pgp[sign=%s, encrypt=%s, armor=%s, incoming=%s]"
        .formatted(sign, encrypt, armor, incoming);
  }
}
