package dev.baton.activities.partner.bucket;

import com.google.cloud.WriteChannel;
import com.google.cloud.storage.Blob;
import com.google.cloud.storage.BlobInfo;
import com.google.cloud.storage.Storage;
import com.google.cloud.storage.Storage.BlobField;
import com.google.cloud.storage.Storage.BlobListOption;
import com.google.cloud.storage.Storage.BlobWriteOption;
import com.google.cloud.storage.StorageException;
import com.google.common.base.Throwables;
import com.google.common.hash.Hashing;
import com.google.common.hash.HashingOutputStream;
import com.google.common.io.CountingOutputStream;
import dev.baton.activities.job.JobFailure;
import dev.baton.activities.partner.stream.Explained;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The objects under {@code payments/<partner>/}. None is ever changed or deleted. */
public final class PartnerBucket {
  /** How much of a file is in memory at once. Each chunk costs a round trip. */
  private static final int CHUNK_BYTES = 4 << 20;

  private static final int LEAST_CHUNK_BYTES = 256 << 10;
  private static final int EXISTS = 412;

  private final Storage storage;
  private final @Nullable String bucket;

  /** A worker with no partners needs no bucket. */
  public PartnerBucket(Storage storage, @Nullable String bucket) {
    this.storage = storage;
    this.bucket = bucket;
  }

  /** Writes an object's bytes. Closing the stream is allowed, and commits nothing. */
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  /** What was written. */
  public record Stored(long bytes, String sha256) {}

  /** How the names of a partner's objects start. It ends in a slash. */
  public static String folder(String partner) {
    return "payments/" + partner + "/";
  }

  /**
   * Streams a new object, which appears only if {@code content} returns.
   *
   * @return empty if the name is taken, and that object stays as it is
   */
  public Optional<Stored> create(String object, Content content) {
    return create(object, CHUNK_BYTES, content);
  }

  /** The same for a few bytes. False if the name is taken. */
  public boolean create(String object, byte[] bytes) {
    return create(object, LEAST_CHUNK_BYTES, out -> out.write(bytes)).isPresent();
  }

  private Optional<Stored> create(String object, int chunkBytes, Content content) {
    try {
      // Closing the channel commits the object, so on a failure it is dropped unclosed.
      WriteChannel upload =
          storage.writer(
              BlobInfo.newBuilder(bucket(), object).build(), BlobWriteOption.doesNotExist());
      upload.setChunkSize(chunkBytes);
      var counted = new CountingOutputStream(Channels.newOutputStream(upload));
      var hashed = new HashingOutputStream(Hashing.sha256(), counted);
      OutputStream out =
          new BufferedOutputStream(hashed, 64 << 10) {
            @Override
            public void close() {}
          };
      content.writeTo(out);
      out.flush();
      upload.close();
      return Optional.of(new Stored(counted.getCount(), hashed.hash().toString()));
    } catch (IOException | RuntimeException e) {
      if (refusal(e).filter(refusal -> refusal.getCode() == EXISTS).isPresent()) {
        return Optional.empty();
      }
      throw explain(e, "write");
    }
  }

  /** Streams an object. Reading throws {@link JobFailure}, which halts if there is none. */
  public InputStream read(String object) {
    return new Explained(
        call("read", () -> Channels.newInputStream(storage.reader(bucket(), object))),
        e -> explain(e, "read"));
  }

  /** The whole of a small object. */
  public Optional<byte[]> find(String object) {
    try {
      return Optional.of(storage.readAllBytes(bucket(), object));
    } catch (StorageException e) {
      if (e.getCode() == 404) {
        return Optional.empty();
      }
      throw explain(e, "read");
    }
  }

  public boolean exists(String object) {
    return call("read", () -> storage.get(bucket(), object) != null);
  }

  /** The whole names that start so, in order. */
  public List<String> list(String prefix) {
    BlobListOption[] options = {
      BlobListOption.prefix(prefix), BlobListOption.fields(BlobField.NAME)
    };
    return call(
        "list", () -> storage.list(bucket(), options).streamAll().map(Blob::getName).toList());
  }

  /** For people. */
  public String uri(String object) {
    return "gs://" + bucket() + "/" + object;
  }

  private <T> T call(String verb, Supplier<T> call) {
    try {
      return call.get();
    } catch (StorageException e) {
      throw explain(e, verb);
    }
  }

  /** Google's own words name the object, and a bank may name its files after an account. */
  private RuntimeException explain(Exception e, String verb) {
    int code = refusal(e).map(StorageException::getCode).orElse(-1);
    if (code < 0) {
      return e instanceof IOException io ? new UncheckedIOException(io) : (RuntimeException) e;
    }
    String message =
        "Cloud Storage could not %s a partner's object in the bucket %s: ".formatted(verb, bucket);
    if (Set.of(403, 404).contains(code)) {
      return JobFailure.halt(
          message
              + (code == 404
                  ? "the bucket or the object does not exist. Check baton.payments.bucket."
                  : "the worker needs the rights to create, get and list objects there."));
    }
    return JobFailure.retry(message + (code == 0 ? "it did not answer." : "HTTP " + code + "."));
  }

  private static Optional<StorageException> refusal(Exception e) {
    return Throwables.getCausalChain(e).stream()
        .filter(StorageException.class::isInstance)
        .map(StorageException.class::cast)
        .findFirst();
  }

  private String bucket() {
    if (bucket == null) {
      throw JobFailure.halt(
          "The worker has no setting baton.payments.bucket, which partners need.");
    }
    return bucket;
  }
}
