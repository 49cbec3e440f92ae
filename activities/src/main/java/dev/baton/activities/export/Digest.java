package dev.baton.activities.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;

/** A short name for what a label, a file or a table depends on. */
final class Digest {
  private Digest() {}

  static String of(Object... parts) {
    var hasher = Hashing.sha256().newHasher();
    for (Object part : parts) {
      hasher.putString(part.toString(), UTF_8).putByte((byte) 0);
    }
    return hasher.hash().toString().substring(0, 16);
  }
}
