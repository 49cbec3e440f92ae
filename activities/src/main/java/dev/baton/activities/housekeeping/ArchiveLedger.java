package dev.baton.activities.housekeeping;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.cloud.storage.BlobInfo;
import com.google.cloud.storage.Storage;
import com.google.cloud.storage.Storage.BlobWriteOption;
import com.google.cloud.storage.StorageException;
import com.google.common.hash.Hashing;
import com.google.common.primitives.Ints;
import dev.baton.ledger.Ledger;
import dev.baton.ledger.retention.OldRows;
import dev.baton.ledger.retention.Shelf;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.StringJoiner;
import java.util.zip.GZIPOutputStream;

/** Moves the ledger's old rows to the bucket. A batch is deleted only once the bucket has it. */
public final class ArchiveLedger extends Chore {
  private static final int FORMAT = 1;
  private static final int CHUNK_BYTES = 1 << 20;
  private static final int EXISTS = 412;

  private final Ledger ledger;
  private final Storage storage;
  private final ArchiveSettings settings;

  public ArchiveLedger(Ledger ledger, Storage storage, ArchiveSettings settings) {
    this.ledger = ledger;
    this.storage = storage;
    this.settings = settings;
  }

  @Override
  String removeBefore(Instant before) throws IOException, InterruptedException {
    String bucket = settings.bucket();
    if (bucket == null) {
      throw lacking("baton.archive.bucket or baton.staging.bucket", "bucket to archive to");
    }
    var summary = new StringJoiner(", ", "", " archived");
    for (Shelf shelf : Shelf.values()) {
      OldRows old = ledger.oldRows(shelf, before);
      long moved = 0;
      for (OldRows.Day day : old.days()) {
        String folder =
            String.join("/", settings.prefix(), shelf.table(), day.pipeline(), "" + day.date());
        for (var rows = old.next(day); !rows.isEmpty(); rows = old.next(day)) {
          stopIfInterrupted();
          store(bucket, folder, lines(shelf, rows));
          moved += old.delete(day, rows);
        }
      }
      summary.add(count(moved, shelf.table()));
    }
    return summary.toString();
  }

  private static byte[] lines(Shelf shelf, List<OldRows.Row> rows) throws IOException {
    var bytes = new ByteArrayOutputStream();
    String start = "{\"format\": " + FORMAT + ", \"table\": \"" + shelf.table() + "\", \"row\": ";
    try (var text = new OutputStreamWriter(new GZIPOutputStream(bytes), UTF_8)) {
      for (OldRows.Row row : rows) {
        text.append(start).append(row.json()).append("}\n");
      }
    }
    return bytes.toByteArray();
  }

  /** An object is named by its content, so one that is there already is this very batch. */
  private void store(String bucket, String folder, byte[] content) throws IOException {
    String name = folder + "/" + Hashing.sha256().hashBytes(content) + ".jsonl.gz";
    byte[] checksum = Ints.toByteArray(Hashing.crc32c().hashBytes(content).asInt());
    try {
      storage.createFrom(
          BlobInfo.newBuilder(bucket, name)
              .setContentType("application/gzip")
              .setCrc32c(Base64.getEncoder().encodeToString(checksum))
              .build(),
          new ByteArrayInputStream(content),
          CHUNK_BYTES,
          BlobWriteOption.doesNotExist(),
          BlobWriteOption.crc32cMatch());
    } catch (StorageException e) {
      // A policy of the organisation can answer 412 too.
      if (e.getCode() != EXISTS || storage.get(bucket, name) == null) {
        throw e;
      }
    }
  }
}
