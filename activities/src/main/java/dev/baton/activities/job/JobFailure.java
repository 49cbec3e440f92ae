package dev.baton.activities.job;

import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Why an attempt failed, and what should happen next. It has no cause on purpose: another system's
 * exception may quote data, and this one reaches histories, logs and people.
 */
public final class JobFailure extends RuntimeException {
  /** What follows a failure. */
  public enum Next {
    RETRY,
    HALT,
    SPLIT_AGAIN,
    WAIT
  }

  private final Next next;
  private final @Nullable Duration wait;

  private JobFailure(Next next, String message, @Nullable Duration wait) {
    super(message);
    this.next = next;
    this.wait = wait;
  }

  /** No retry can mend it. */
  public static JobFailure halt(String message) {
    return new JobFailure(Next.HALT, message, null);
  }

  public static JobFailure retry(String message) {
    return new JobFailure(Next.RETRY, message, null);
  }

  /** Retry after this wait, in place of the policy's. */
  public static JobFailure retryAfter(Duration wait, String message) {
    return new JobFailure(Next.RETRY, message, wait);
  }

  /** The split that this shard belongs to is of no more use. A new attempt splits what is left. */
  public static JobFailure splitAgain(String message) {
    return new JobFailure(Next.SPLIT_AGAIN, message, null);
  }

  /**
   * What the job needs is not there yet. It is run again now and then, which uses up no attempt and
   * warns no one, and halts with this message at its timeout.
   */
  public static JobFailure notYet(String message) {
    return new JobFailure(Next.WAIT, message, null);
  }

  public Next next() {
    return next;
  }

  public Optional<Duration> retryWait() {
    return Optional.ofNullable(wait);
  }
}
