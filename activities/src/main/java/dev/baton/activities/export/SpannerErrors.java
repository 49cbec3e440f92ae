package dev.baton.activities.export;

import com.google.cloud.spanner.ErrorCode;
import com.google.cloud.spanner.SpannerException;
import com.google.common.base.Throwables;
import dev.baton.activities.job.JobFailure;
import java.util.Set;

/** What an error from Spanner means for the job. */
final class SpannerErrors {
  /** A partition's query was accepted before, so these can only be about its token. */
  private static final Set<ErrorCode> DEAD_TOKEN =
      Set.of(ErrorCode.NOT_FOUND, ErrorCode.INVALID_ARGUMENT, ErrorCode.FAILED_PRECONDITION);

  /** Any other error in a stream of rows may quote one, as when a generated column overflows. */
  private static final Set<ErrorCode> FREE_OF_DATA =
      Set.of(ErrorCode.PERMISSION_DENIED, ErrorCode.UNAUTHENTICATED, ErrorCode.RESOURCE_EXHAUSTED);

  private SpannerErrors() {}

  /** For a call that reads no row of a user's table. */
  static RuntimeException whilePlanning(String what, SpannerException e) {
    return tooOld(e) ? new PastRetention() : failure(what, e, true);
  }

  static JobFailure whileReading(String what, SpannerException e) {
    if (tooOld(e)) {
      // The next split decides between the kept export and a halt.
      return JobFailure.splitAgain("as_of passed Spanner's retention while reading " + what + ".");
    }
    if (DEAD_TOKEN.contains(e.getErrorCode())) {
      return JobFailure.splitAgain(
          "Spanner no longer takes the partitions of %s (%s).".formatted(what, e.getErrorCode()));
    }
    return failure(what, e, FREE_OF_DATA.contains(e.getErrorCode()));
  }

  private static boolean tooOld(SpannerException e) {
    return e.getErrorCode() == ErrorCode.FAILED_PRECONDITION
        && String.valueOf(e.getMessage()).contains("exceeded the maximum timestamp staleness");
  }

  private static JobFailure failure(String what, SpannerException e, boolean quote) {
    String message =
        "Spanner could not read %s: %s"
            .formatted(what, quote ? Throwables.getRootCause(e).getMessage() : e.getErrorCode());
    return switch (e.getErrorCode()) {
      case PERMISSION_DENIED,
          NOT_FOUND,
          INVALID_ARGUMENT,
          FAILED_PRECONDITION,
          OUT_OF_RANGE,
          UNIMPLEMENTED ->
          JobFailure.halt(message);
      default -> JobFailure.retry(message);
    };
  }
}
