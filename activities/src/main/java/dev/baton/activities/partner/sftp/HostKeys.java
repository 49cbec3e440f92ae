package dev.baton.activities.partner.sftp;

import dev.baton.activities.partner.setting.Section;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.PublicKey;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.config.keys.PublicKeyEntry;
import org.apache.sshd.common.config.keys.PublicKeyEntryResolver;
import org.apache.sshd.common.digest.BuiltinDigests;

/**
 * The keys that a server may prove itself with.
 *
 * @param types of those that were given whole
 */
public record HostKeys(Set<String> fingerprints, Set<String> types) {
  private static final Pattern FINGERPRINT =
      Pattern.compile("SHA256:[A-Za-z0-9+/]{43}(?=[=\\s]|$)");
  private static final Pattern KEY = Pattern.compile("(?:ssh|ecdsa)-\\S+ AAAA\\S+");

  /** One a line, as in a .pub file, known_hosts, or the output of ssh-keygen -l. */
  static HostKeys parse(String text) {
    Set<String> fingerprints = new HashSet<>();
    Set<String> types = new HashSet<>();
    for (String line : text.lines().map(String::strip).toList()) {
      Matcher key = KEY.matcher(line);
      Matcher fingerprint = FINGERPRINT.matcher(line);
      if (line.isEmpty() || line.startsWith("#")) {
        continue;
      }
      // A line such as "@revoked ..." means anything but "trust this key".
      if (line.startsWith("@")) {
        throw Section.wrong();
      } else if (key.find()) {
        PublicKey whole = decode(key.group());
        fingerprints.add(fingerprint(whole));
        types.add(KeyUtils.getKeyType(whole));
      } else if (fingerprint.find()) {
        fingerprints.add(fingerprint.group());
      } else {
        throw Section.wrong();
      }
    }
    if (fingerprints.isEmpty()) {
      throw Section.wrong();
    }
    return new HostKeys(Set.copyOf(fingerprints), Set.copyOf(types));
  }

  static String fingerprint(PublicKey key) {
    return KeyUtils.getFingerPrint(BuiltinDigests.sha256, key);
  }

  private static PublicKey decode(String key) {
    try {
      return PublicKeyEntry.parsePublicKeyEntry(key)
          .resolvePublicKey(null, null, PublicKeyEntryResolver.FAILING);
    } catch (IOException | GeneralSecurityException e) {
      throw Section.wrong();
    }
  }
}
