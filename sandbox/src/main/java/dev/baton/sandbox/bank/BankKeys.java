package dev.baton.sandbox.bank;

import dev.baton.activities.partner.pgp.Pgp;
import dev.baton.activities.partner.setting.Section;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Map;
import org.bouncycastle.openpgp.api.OpenPGPKey;
import org.pgpainless.PGPainless;

/** The PGP keys of the banks and their customer, made once for a process, and the banks' use. */
final class BankKeys {
  private static final PGPainless PGP = PGPainless.getInstance();
  private static final OpenPGPKey BANK = PGP.generateKey().modernKeyRing("Sandbox bank");
  private static final OpenPGPKey CUSTOMER = PGP.generateKey().modernKeyRing("Sandbox customer");
  private static final Pgp AT_BANK =
      Pgp.read(new Section("bank", settings(BANK, CUSTOMER), new ArrayList<>()));

  private BankKeys() {}

  static Map<String, String> customerSettings() {
    return settings(CUSTOMER, BANK);
  }

  static byte[] seal(byte[] plain) {
    var sealed = new ByteArrayOutputStream();
    try {
      AT_BANK.seal("reply", new ByteArrayInputStream(plain), sealed);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return sealed.toByteArray();
  }

  static InputStream open(Path sealed) {
    return AT_BANK.open(
        () -> {
          try {
            return Files.newInputStream(sealed);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        },
        Long.MAX_VALUE);
  }

  private static Map<String, String> settings(OpenPGPKey own, OpenPGPKey other) {
    return Map.of(
        "pgp.key", PGP.toAsciiArmor(own),
        "pgp.partnerKey", PGP.toAsciiArmor(other.toCertificate()));
  }
}
