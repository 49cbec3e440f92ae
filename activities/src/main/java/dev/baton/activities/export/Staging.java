package dev.baton.activities.export;

import com.google.cloud.storage.BlobInfo;
import com.google.cloud.storage.Storage;
import com.google.cloud.storage.Storage.BlobField;
import com.google.cloud.storage.Storage.BlobListOption;
import com.google.cloud.storage.StorageException;
import com.google.common.primitives.Ints;
import dev.baton.activities.job.BucketFailures;
import dev.baton.activities.job.JobFailure;
import dev.baton.activities.job.Parallel;
import dev.baton.definitions.spec.ExportSpec;
import dev.baton.ledger.Claim;
import dev.baton.workflows.RunId;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/**
 * An export's objects, under {@code prefix/pipeline/slot/job/attempt/}. Housekeeping knows them by
 * the form of their names.
 */
final class Staging {
  /** How much of a file is in memory at once. Each chunk costs a round trip. */
  private static final int CHUNK_BYTES = 8 << 20;

  private static final int LEAST_CHUNK_BYTES = 256 << 10;

  private final Storage storage;
  private final StagingSettings settings;

  Staging(Storage storage, StagingSettings settings) {
    this.storage = storage;
    this.settings = settings;
  }

  /** A name that no other try uses, so a late one cannot overwrite what was recorded. */
  String newName(Claim claim) {
    return folder(claim) + claim.token() + "/" + UUID.randomUUID();
  }

  /** The object appears only when the stream is closed. */
  OutputStream create(String name) {
    return create(name, CHUNK_BYTES);
  }

  private OutputStream create(String name, int chunkBytes) {
    var upload = storage.writer(BlobInfo.newBuilder(bucket(), name).build());
    upload.setChunkSize(chunkBytes);
    return Channels.newOutputStream(upload);
  }

  String uri(String name) {
    return "gs://" + bucket() + "/" + name;
  }

  void putShard(Split split, int index, List<Piece> pieces) throws IOException {
    Piece.write(pieces, create(split.folder() + "/" + index, LEAST_CHUNK_BYTES));
  }

  /** Empty if the object is gone, or was written by a version whose tokens differ. */
  Optional<List<Piece>> shard(Split split, int index) {
    try {
      return Optional.of(Piece.read(storage.readAllBytes(bucket(), split.folder() + "/" + index)));
    } catch (IOException | ClassNotFoundException | ClassCastException e) {
      return Optional.empty();
    } catch (StorageException e) {
      if (e.getCode() == 404) {
        return Optional.empty();
      }
      throw e;
    }
  }

  /** Notes that the export needs nothing more from Spanner, where a start can see it. */
  void markRead(RunId run, ExportSpec spec) throws IOException {
    create(mark(run, spec), LEAST_CHUNK_BYTES).close();
  }

  void unmarkRead(RunId run, ExportSpec spec) {
    storage.delete(bucket(), mark(run, spec));
  }

  boolean isMarkedRead(RunId run, ExportSpec spec) {
    return storage.get(bucket(), mark(run, spec)) != null;
  }

  Set<String> names(Claim claim) {
    var names = new HashSet<String>();
    storage
        .list(bucket(), BlobListOption.prefix(folder(claim)), BlobListOption.fields(BlobField.NAME))
        .iterateAll()
        .forEach(object -> names.add(object.getName()));
    return names;
  }

  /** Deletes what this attempt and earlier ones wrote. A later one may be running by now. */
  void clear(Claim claim, ExportSpec spec) throws Exception {
    int start = folder(claim).length();
    var names = names(claim);
    names.removeIf(
        name -> {
          Integer attempt = Ints.tryParse(name.substring(start).replaceFirst("/.*", ""));
          return attempt == null || attempt > claim.token();
        });
    Parallel.map(names, name -> storage.delete(bucket(), name));
    unmarkRead(claim.run(), spec);
  }

  /** The job's failure if the exception came from Cloud Storage, else the exception itself. */
  Exception explain(Exception e) {
    return BucketFailures.explain(e, () -> "stage the export in bucket " + bucket());
  }

  private String bucket() {
    String bucket = settings.bucket();
    if (bucket == null) {
      throw JobFailure.halt("The worker has no setting baton.staging.bucket, which exports need.");
    }
    return bucket;
  }

  private String mark(RunId run, ExportSpec spec) {
    return folder(run) + Selection.digest(spec) + ".read";
  }

  private String folder(Claim claim) {
    return folder(claim.run()) + claim.job() + "/";
  }

  private String folder(RunId run) {
    return settings.prefix() + "/" + run.toString().replace(":", "") + "/";
  }
}
