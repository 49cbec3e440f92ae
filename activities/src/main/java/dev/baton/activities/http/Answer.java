package dev.baton.activities.http;

import dev.baton.activities.job.JobFailure;
import dev.baton.ledger.Output;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;

/** What a response means for the job. */
final class Answer {
  private static final Duration MAX_WAIT = Duration.ofHours(1);

  private Answer() {}

  static Output judge(String label, HttpResponse<?> response, Instant now) {
    int status = response.statusCode();
    String what = label + " answered " + status;
    if (status / 100 == 2) {
      return Output.of(what);
    }
    if (!mayPass(status)) {
      throw JobFailure.halt(what + ". " + advice(status));
    }
    Duration wait = RetryAfter.of(response, now);
    if (wait.isNegative() || wait.isZero()) {
      throw JobFailure.retry(what + ".");
    }
    throw JobFailure.retryAfter(
        wait.compareTo(MAX_WAIT) > 0 ? MAX_WAIT : wait, what + " and asked for a wait.");
  }

  /** Whether the same request may succeed later. */
  static boolean mayPass(int status) {
    return status == 408 || status == 429 || status >= 500;
  }

  private static String advice(int status) {
    if (status / 100 == 3) {
      return "Redirects are not followed, since they could take secrets elsewhere or turn the call"
          + " into a GET. Put the final address in the url.";
    }
    return switch (status) {
      case 401, 403 -> "Check the job's auth, and that the service lets this caller in.";
      case 404, 405 -> "Check the job's url and method.";
      default -> "The same request would be refused again; see the service's log for the reason.";
    };
  }
}
