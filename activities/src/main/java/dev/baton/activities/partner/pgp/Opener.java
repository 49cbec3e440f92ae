package dev.baton.activities.partner.pgp;

import com.google.common.base.Throwables;
import com.google.common.io.ByteStreams;
import dev.baton.activities.job.JobFailure;
import dev.baton.activities.partner.stream.Explained;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FilterInputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.function.Supplier;
import org.bouncycastle.openpgp.PGPException;
import org.bouncycastle.openpgp.api.OpenPGPCertificate;
import org.bouncycastle.openpgp.api.OpenPGPKey;
import org.pgpainless.decryption_verification.ConsumerOptions;
import org.pgpainless.decryption_verification.DecryptionStream;
import org.pgpainless.decryption_verification.MessageMetadata;
import org.pgpainless.decryption_verification.cleartext_signatures.MultiPassStrategy;
import org.pgpainless.exception.MissingDecryptionMethodException;

/** Decrypts a partner's file, and gives no byte of it before all of it has been checked. */
final class Opener {
  /** A clear-signed text has to be held in memory. */
  private static final int MOST_CLEAR_BYTES = 16 << 20;

  /** The partner's clock may be ahead of ours, and a fresh signature is no worse for it. */
  private static final Instant ANY_TIME = Instant.parse("9999-01-01T00:00:00Z");

  private final Keys keys;
  private final List<OpenPGPKey> ours;
  private final List<OpenPGPCertificate> theirs;
  private final boolean signed;
  private final long mostBytes;

  Opener(Keys keys, boolean signed, long mostBytes) {
    this.keys = keys;
    this.ours = keys.ours();
    this.theirs = keys.theirs();
    this.signed = signed;
    this.mostBytes = mostBytes;
  }

  InputStream open(Supplier<InputStream> stored) {
    try {
      try (InputStream first = stored.get()) {
        check(decrypt(first));
      }
      InputStream second = stored.get();
      // Closing the decrypting stream early would read it to its end.
      return new Explained(
          new FilterInputStream(decrypt(second)) {
            @Override
            public void close() throws IOException {
              second.close();
            }
          },
          Opener::explain);
    } catch (IOException | PGPException | RuntimeException e) {
      throw explain(e);
    }
  }

  private void check(DecryptionStream plain) throws IOException {
    ByteStreams.exhaust(ByteStreams.limit(plain, mostBytes));
    if (plain.read() >= 0) {
      throw new UntrustedFile("It unpacks to more than the limit of " + mostBytes + " bytes.");
    }
    plain.close();
    MessageMetadata found = plain.getMetadata();
    if (signed && theirs.stream().noneMatch(found::isVerifiedSignedBy)) {
      throw new UntrustedFile(
          found.getHasSignature()
              ? "Its signature is wrong, or is not by a key in pgp.partnerKey."
              : "It is not signed. If the partner never signs, set pgp.incoming.");
    }
    if (!signed && !found.isEncrypted()) {
      throw new UntrustedFile("It is not encrypted. If none are, set pgp.incoming to plain.");
    }
  }

  private DecryptionStream decrypt(InputStream in) throws IOException, PGPException {
    ConsumerOptions options =
        ConsumerOptions.get(Keys.PGP)
            .addVerificationCerts(theirs)
            .verifyNotAfter(Date.from(ANY_TIME))
            .setMultiPassStrategy(new ClearText());
    ours.forEach(key -> options.addDecryptionKey(key, keys.protector()));
    return Keys.PGP.processMessage().onInputStream(in).withOptions(options);
  }

  private static RuntimeException explain(Exception e) {
    for (Throwable cause : Throwables.getCausalChain(e)) {
      if (cause instanceof JobFailure || cause instanceof UntrustedFile) {
        return (RuntimeException) cause;
      }
    }
    return new UntrustedFile(
        e instanceof MissingDecryptionMethodException
            ? "It is not encrypted to a key in pgp.key."
            : "It is not a whole PGP message, or it uses a cipher that is no longer safe.");
  }

  private static final class ClearText implements MultiPassStrategy {
    private final ByteArrayOutputStream text = new ByteArrayOutputStream();

    @Override
    public OutputStream getMessageOutputStream() {
      return new FilterOutputStream(text) {
        @Override
        public void write(int one) {
          if (text.size() == MOST_CLEAR_BYTES) {
            throw new UntrustedFile("It is clear-signed, and larger than the limit of 16 MiB.");
          }
          text.write(one);
        }
      };
    }

    @Override
    public InputStream getMessageInputStream() {
      return new ByteArrayInputStream(text.toByteArray());
    }
  }
}
