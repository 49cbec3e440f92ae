package dev.baton.activities.partner.pgp;

/** A file cannot be decrypted, is not proved to be the partner's, or is too large. */
public final class UntrustedFile extends RuntimeException {
  UntrustedFile(String message) {
    super(message);
  }
}
