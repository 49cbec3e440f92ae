package dev.baton.activities.job;

import com.google.cloud.storage.StorageException;
import com.google.common.base.Throwables;
import java.util.Set;
import java.util.function.Supplier;

/** Turns Cloud Storage's errors, which quote no object's content, into retry or halt. */
public final class BucketFailures {
  private BucketFailures() {}

  /**
   * The job's failure if the exception came from Cloud Storage, else the exception itself.
   *
   * @param what ends the sentence "Cloud Storage could not ..."
   */
  public static Exception explain(Exception e, Supplier<String> what) {
    for (Throwable cause : Throwables.getCausalChain(e)) {
      if (cause instanceof StorageException refusal) {
        String message = "Cloud Storage could not " + what.get() + ": " + refusal.getMessage();
        return Set.of(403, 404).contains(refusal.getCode())
            ? JobFailure.halt(message)
            : JobFailure.retry(message);
      }
    }
    return e;
  }
}
