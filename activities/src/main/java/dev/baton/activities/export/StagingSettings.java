package dev.baton.activities.export;

import com.google.common.base.CharMatcher;
import org.jspecify.annotations.Nullable;

/**
 * The settings under {@code baton.staging}: where exports keep their files until they are loaded.
 *
 * @param bucket needed only by a worker that exports
 * @param prefix a folder that no other installation uses; {@code baton/staging} unless set
 */
public record StagingSettings(@Nullable String bucket, String prefix) {
  public static final String BUCKET = "[a-z0-9][a-z0-9._-]+";
  public static final String FOLDER = "[\\w-][\\w.-]*(/[\\w-][\\w.-]*)*";

  public StagingSettings(@Nullable String bucket, @Nullable String prefix) {
    this.bucket = bucket;
    this.prefix = prefix == null ? "baton/staging" : CharMatcher.is('/').trimFrom(prefix);
    if (bucket != null && !bucket.matches(BUCKET)) {
      throw new IllegalArgumentException(
          "Set baton.staging.bucket to a bucket's bare name, without gs:// or a folder.");
    }
    // BigQuery would read * or ? in a file's name as a pattern.
    if (!this.prefix.matches(FOLDER)) {
      throw new IllegalArgumentException(
          "Set baton.staging.prefix to a folder named with letters, digits, _, - and dots.");
    }
  }
}
