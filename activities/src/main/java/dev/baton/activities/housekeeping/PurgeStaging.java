package dev.baton.activities.housekeeping;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import com.google.cloud.storage.Blob;
import com.google.cloud.storage.Storage;
import com.google.cloud.storage.Storage.BlobField;
import com.google.cloud.storage.Storage.BlobListOption;
import com.google.common.collect.Iterables;
import dev.baton.activities.export.StagingSettings;
import dev.baton.activities.job.Parallel;
import dev.baton.ledger.Ledger;
import dev.baton.ledger.retention.OldExports;
import dev.baton.ledger.retention.Removal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Deletes the files that exports of old runs staged and did not clear away. */
public final class PurgeStaging extends Chore {
  private static final int BATCH = 256;

  /** After the prefix, just the names that an export gives: its pieces, its shards and its mark. */
  private static final String STAGED =
      "(?<run>[\\w-]+/[^/]+)/(?:[\\w-]+/\\d+/[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
          + "(?:\\.avro|/\\d+)|[0-9a-f]{16}\\.read)";

  private final Ledger ledger;
  private final Storage storage;
  private final StagingSettings settings;

  public PurgeStaging(Ledger ledger, Storage storage, StagingSettings settings) {
    this.ledger = ledger;
    this.storage = storage;
    this.settings = settings;
  }

  @Override
  String removeBefore(Instant before) throws InterruptedException {
    String bucket = settings.bucket();
    if (bucket == null) {
      throw lacking("baton.staging.bucket", "staged files to purge");
    }
    String prefix = settings.prefix() + "/";
    Pattern staged = Pattern.compile(Pattern.quote(prefix) + STAGED);
    Removal removal = names -> Parallel.each(names, name -> storage.delete(bucket, name));
    OldExports old = ledger.oldExports(before);
    var listing =
        storage.list(bucket, BlobListOption.prefix(prefix), BlobListOption.fields(BlobField.NAME));
    long deleted = 0;
    for (List<Blob> batch : Iterables.partition(listing.iterateAll(), BATCH)) {
      Map<String, List<String>> byRun =
          batch.stream()
              .map(object -> staged.matcher(object.getName()))
              .filter(Matcher::matches)
              .collect(groupingBy(name -> name.group("run"), mapping(Matcher::group, toList())));
      for (var run : byRun.entrySet()) {
        stopIfInterrupted();
        deleted += old.delete(run.getKey(), run.getValue(), removal);
      }
    }
    return count(deleted, "files") + " deleted";
  }
}
