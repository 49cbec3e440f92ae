package dev.baton.workflows;

import java.time.Duration;

/**
 * How often a job is tried before it halts.
 *
 * @param attempts tries in all, the first included, for errors that a retry may mend
 * @param backoff the wait after the first failure; it doubles after each further one
 * @param maxBackoff the longest wait
 * @param doublings how many times a job that timed out is tried again with double the time
 */
public record Retry(int attempts, Duration backoff, Duration maxBackoff, int doublings) {
  public static final Retry DEFAULT =
      new Retry(5, Duration.ofSeconds(10), Duration.ofMinutes(5), 1);
}
