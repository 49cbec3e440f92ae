package dev.baton.activities.payout.file;

import com.google.common.hash.Hashing;
import com.google.common.hash.HashingInputStream;
import com.google.common.io.ByteStreams;
import dev.baton.activities.job.JobFailure;
import dev.baton.activities.partner.Partner;
import dev.baton.activities.partner.bucket.PartnerBucket;
import dev.baton.ledger.money.StoredObject;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Supplier;

/** A file's folder in the bucket. No two attempts share one, so none can spoil another's. */
public final class FileFolder {
  public static final String PLAIN = "plain";

  /** What is delivered in place of the plain text, to a partner with PGP. */
  public static final String SEALED = "sealed";

  private final PartnerBucket bucket;
  private final String path;
  private final Map<String, StoredObject> objects;

  /** A folder that has been recorded. Its path ends in a slash. */
  public FileFolder(PartnerBucket bucket, String path, Map<String, StoredObject> objects) {
    this.bucket = bucket;
    this.path = path;
    this.objects = new TreeMap<>(objects);
  }

  static FileFolder fresh(PartnerBucket bucket, Partner partner, String kind, String label) {
    String place = PartnerBucket.folder(partner.name()) + (partner.shadow() ? "shadow" : kind);
    return new FileFolder(bucket, place + "/" + label + "-" + UUID.randomUUID() + "/", Map.of());
  }

  /** The name of the object that the partner gets. */
  public String deliverable() {
    return objects.containsKey(SEALED) ? SEALED : PLAIN;
  }

  /** Reads the object to its end, and halts unless it is as it was written. */
  public Supplier<InputStream> checked(String name) {
    return checked(bucket, path + name, stored(name));
  }

  /** The same for an object on its own. */
  public static Supplier<InputStream> checked(
      PartnerBucket bucket, String object, StoredObject stored) {
    try (var in = new HashingInputStream(Hashing.sha256(), bucket.read(object))) {
      ByteStreams.exhaust(in);
      if (!in.hash().toString().equals(stored.sha256())) {
        throw JobFailure.halt(
            "%s has changed since Baton wrote it. Find out who did that, and restore the object."
                .formatted(bucket.uri(object)));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return () -> bucket.read(object);
  }

  public StoredObject stored(String name) {
    return Objects.requireNonNull(objects.get(name));
  }

  String path() {
    return path;
  }

  Map<String, StoredObject> objects() {
    return Map.copyOf(objects);
  }

  void put(String name, PartnerBucket.Content content) {
    PartnerBucket.Stored stored =
        bucket
            .create(path + name, content)
            .orElseThrow(() -> JobFailure.retry("Cloud Storage's answer to an upload was lost."));
    objects.put(name, new StoredObject(stored.bytes(), stored.sha256()));
  }

  /** Stores the plain text and, for a partner with PGP, the one sealed copy that is ever sent. */
  void putFile(Partner partner, String name, PartnerBucket.Content content) {
    put(PLAIN, content);
    if (partner.pgp().isPresent()) {
      String inside = name.replaceFirst("(?i)\\.(pgp|gpg|asc)$", "");
      put(
          SEALED,
          out -> {
            try (InputStream plain = bucket.read(path + PLAIN)) {
              partner.pgp().orElseThrow().seal(inside, plain, out);
            }
          });
    }
  }
}
