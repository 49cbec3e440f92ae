package dev.baton.activities.job;

import com.google.common.base.Throwables;
import dev.baton.ledger.Attempts.Outcome;
import dev.baton.ledger.Ledger;
import dev.baton.ledger.LostClaim;
import dev.baton.workflows.Refusal;
import dev.baton.workflows.job.Setback;
import io.temporal.client.ActivityCanceledException;
import io.temporal.client.ActivityCompletionException;
import io.temporal.failure.ApplicationFailure;
import java.util.Arrays;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * What a step's exception means for the ledger and for Temporal.
 *
 * @param toThrow what the activity throws. It has no cause, which might quote data
 * @param unexpected the exception, if it is not one that Baton raises on purpose
 */
record Verdict(
    Outcome outcome, String cause, RuntimeException toThrow, @Nullable Withheld unexpected) {
  private static final int LONGEST_CAUSE = 1_500;

  static Verdict on(Exception stop) {
    if (stop instanceof ExecutionException) {
      return onThrown(stop.getCause() == null ? stop : stop.getCause());
    }
    if (stop instanceof TimeoutException) {
      return setback(Outcome.TIMED_OUT, Setback.Type.TIMED_OUT, "It ran out of time.");
    }
    if (stop instanceof ActivityCanceledException cancelled) {
      return new Verdict(Outcome.INTERRUPTED, "It was cancelled.", cancelled, null);
    }
    return interrupted(
        stop instanceof ActivityCompletionException
            ? "Temporal gave up on the attempt."
            : "Its worker shut down.");
  }

  private static Verdict onThrown(Throwable thrown) {
    for (Throwable link : Throwables.getCausalChain(thrown)) {
      if (link instanceof LostClaim) {
        return interrupted(text(link.getMessage()));
      }
      if (Patience.isOutage(link) && cameFromLedger(link)) {
        // The next attempt waits for the ledger as it claims the job.
        return interrupted("The ledger did not answer.");
      }
      if (link instanceof Refusal) {
        return setback(Outcome.FAILED, Setback.Type.FAILED, text(link.getMessage()));
      }
      if (link instanceof JobFailure failure) {
        String cause = text(failure.getMessage());
        return switch (failure.next()) {
          case HALT -> setback(Outcome.FAILED, Setback.Type.FAILED, cause);
          case WAIT -> setback(Outcome.WAITING, Setback.Type.WAITING, cause);
          case SPLIT_AGAIN -> interrupted(cause);
          case RETRY -> {
            ApplicationFailure retry = retry(cause);
            failure.retryWait().ifPresent(retry::setNextRetryDelay);
            yield new Verdict(Outcome.FAILED, cause, retry, null);
          }
        };
      }
    }
    Withheld unexpected = Withheld.of(thrown);
    String cause = text(unexpected.explanation());
    return new Verdict(Outcome.FAILED, cause, retry(cause), unexpected);
  }

  /** A custom job's own database fails with the same exceptions. */
  private static boolean cameFromLedger(Throwable failure) {
    String ledger = Ledger.class.getPackageName() + ".";
    return Arrays.stream(failure.getStackTrace())
        .anyMatch(frame -> frame.getClassName().startsWith(ledger));
  }

  private static ApplicationFailure retry(String cause) {
    return ApplicationFailure.newFailure(cause, Setback.Type.FAILED.name());
  }

  private static Verdict interrupted(String cause) {
    return setback(Outcome.INTERRUPTED, Setback.Type.INTERRUPTED, cause);
  }

  private static Verdict setback(Outcome outcome, Setback.Type type, String cause) {
    return new Verdict(outcome, cause, new Setback(type, cause).toFailure(), null);
  }

  /** One bounded line, without the control characters that PostgreSQL or a terminal would mind. */
  private static String text(@Nullable String message) {
    String line = String.valueOf(message).replaceAll("\\s*\\p{Cc}+\\s*", " ").strip();
    return line.length() <= LONGEST_CAUSE ? line : line.substring(0, LONGEST_CAUSE) + "…";
  }
}
