package dev.baton.activities.bigquery;

import com.google.cloud.bigquery.BigQueryError;
import com.google.cloud.bigquery.BigQueryException;
import com.google.common.base.Ascii;
import dev.baton.activities.job.JobFailure;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Turns BigQuery's errors into retry or halt. A job's error text can quote a row, as in {@code Bad
 * int64 value: ...}, so it is passed on only where it cannot have come from one.
 */
final class Failures {
  private static final Set<String> TRANSIENT =
      Set.of(
          "backendError",
          "internalError",
          "rateLimitExceeded",
          "jobBackendError",
          "jobInternalError",
          "jobRateLimitExceeded",
          "tableUnavailable");

  private static final Set<String> ABOUT_RESOURCES =
      Set.of(
          "accessDenied",
          "notFound",
          "duplicate",
          "quotaExceeded",
          "rateLimitExceeded",
          "bytesBilledLimitExceeded",
          "billingNotEnabled",
          "stopped");

  /** Fixed words that say what kind of value was at fault. */
  private static final Pattern KIND_OF_FAULT =
      Pattern.compile(
          "(?i)^(division by zero|Bad (int64|double|bool) value|(int64|numeric|double) overflow"
              + "|Invalid (NUMERIC value|BIGNUMERIC value|datetime|date|timestamp|time zone)"
              + "|Scalar subquery produced more than one element|Array index"
              + "|Array cannot have a null element|Failed to parse input string"
              + "|Resources exceeded during query execution|Error while reading data)");

  private static final int MAX_TEXT = 1000;

  private Failures() {}

  /** A request that was refused or lost. BigQuery has read no row to answer it. */
  static JobFailure ofRequest(String what, BigQueryException e) {
    String reason = reason(e.getError());
    String text = "BigQuery did not " + what + ": " + explained(reason, e.getMessage());
    return isTransient(e) ? JobFailure.retry(text) : JobFailure.halt(text);
  }

  static boolean isTransient(BigQueryException e) {
    String reason = reason(e.getError());
    if (reason.equals("bytesBilledLimitExceeded")) {
      return false;
    }
    // 0 is no answer at all, and 401 a token that the client renews.
    return TRANSIENT.contains(reason)
        || Set.of(0, 401, 408, 429).contains(e.getCode())
        || e.getCode() >= 500;
  }

  /**
   * A job that ended with an error.
   *
   * @param analysis what is wrong with the job's SQL, found without reading a row
   */
  static JobFailure ofJob(
      String what, String job, BigQueryError error, Supplier<Optional<String>> analysis) {
    String reason = reason(error);
    String text = Objects.requireNonNullElse(error.getMessage(), "");
    String shown;
    if (ABOUT_RESOURCES.contains(reason)) {
      shown = explained(reason, text);
    } else if (TRANSIENT.contains(reason)) {
      shown = reason + ".";
    } else {
      shown = analysis.get().map(found -> explained(reason, found)).orElse(withheld(reason, text));
    }
    String message = "BigQuery did not " + what + ": " + shown + " Its job is " + job + ".";
    return TRANSIENT.contains(reason) ? JobFailure.retry(message) : JobFailure.halt(message);
  }

  static String reason(@Nullable BigQueryError error) {
    return error == null || error.getReason() == null ? "error" : error.getReason();
  }

  private static String explained(String reason, @Nullable String text) {
    String said = Ascii.truncate(String.valueOf(text), MAX_TEXT, "...") + " (" + reason + ").";
    return reason.equals("bytesBilledLimitExceeded")
        ? said + " Make the query read less, or raise the job's maxBytesBilled."
        : said;
  }

  private static String withheld(String reason, String text) {
    return KIND_OF_FAULT
            .matcher(text)
            .results()
            .map(MatchResult::group)
            .findFirst()
            .map(kind -> kind + " (" + reason + ")")
            .orElse(reason)
        + ". The full text may quote data: read it with bq show -j.";
  }
}
