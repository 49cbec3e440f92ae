package dev.baton.activities.housekeeping;

import com.google.common.base.CharMatcher;
import dev.baton.activities.export.StagingSettings;
import org.jspecify.annotations.Nullable;

/** Where the ledger's old rows go. */
public record ArchiveSettings(@Nullable String bucket, String prefix) {
  /** From the settings under {@code baton.archive}. The bucket is that of staging unless set. */
  public static ArchiveSettings of(
      @Nullable String bucket, @Nullable String prefix, StagingSettings staging) {
    var archive =
        new ArchiveSettings(
            bucket == null ? staging.bucket() : bucket,
            prefix == null ? "baton/archive" : CharMatcher.is('/').trimFrom(prefix));
    if (bucket != null && !bucket.matches(StagingSettings.BUCKET)) {
      throw new IllegalArgumentException(
          "Set baton.archive.bucket to a bucket's bare name, without gs:// or a folder.");
    }
    // A lifecycle rule that clears the staging folder would take the archive with it.
    boolean staged =
        (bucket == null || bucket.equals(staging.bucket()))
            && (archive.prefix + "/").startsWith(staging.prefix() + "/");
    if (staged || !archive.prefix.matches(StagingSettings.FOLDER)) {
      throw new IllegalArgumentException(
          "Set baton.archive.prefix to a folder outside baton.staging.prefix, named with letters,"
              + " digits, _, - and dots.");
    }
    return archive;
  }
}
