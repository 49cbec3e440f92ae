package dev.baton.workflows.job;

import io.temporal.api.enums.v1.TimeoutType;
import io.temporal.client.WorkflowExecutionAlreadyStarted;
import io.temporal.failure.ActivityFailure;
import io.temporal.failure.ApplicationFailure;
import io.temporal.failure.CanceledFailure;
import io.temporal.failure.ChildWorkflowFailure;
import io.temporal.failure.TerminatedFailure;
import io.temporal.failure.TimeoutFailure;

/** What a failed activity or child workflow means to its conductor. */
public record Setback(Type type, String cause) {

  /** Sent as the type of an application failure. The graver come first. */
  public enum Type {
    /** No retry can mend it, or the retries are used up. */
    FAILED,
    /** Worth trying again with double the time. */
    TIMED_OUT,
    /** The attempt was lost through no fault of the job, as when its worker died. */
    INTERRUPTED,
    /** What it needs is not there yet. It may look again until its timeout. */
    WAITING
  }

  public static Setback of(RuntimeException failure) {
    boolean wrapped = failure instanceof ActivityFailure || failure instanceof ChildWorkflowFailure;
    Throwable cause = wrapped ? failure.getCause() : failure;
    if (cause instanceof ApplicationFailure application) {
      for (Type type : Type.values()) {
        if (type.name().equals(application.getType())) {
          return new Setback(type, application.getOriginalMessage());
        }
      }
      return new Setback(Type.FAILED, application.getOriginalMessage());
    }
    if (cause instanceof TimeoutFailure timeout) {
      if (timeout.getTimeoutType() == TimeoutType.TIMEOUT_TYPE_HEARTBEAT) {
        return new Setback(Type.INTERRUPTED, "Its worker stopped answering.");
      }
      return timeout.getTimeoutType() == TimeoutType.TIMEOUT_TYPE_SCHEDULE_TO_START
          ? new Setback(Type.TIMED_OUT, "No worker on its task queue took it in time.")
          : new Setback(Type.TIMED_OUT, "It ran out of time.");
    }
    if (cause instanceof WorkflowExecutionAlreadyStarted taken) {
      return new Setback(
          Type.INTERRUPTED,
          "Another open workflow has the id " + taken.getExecution().getWorkflowId() + ".");
    }
    if (cause instanceof CanceledFailure) {
      return new Setback(Type.FAILED, "It was cancelled in Temporal.");
    }
    return new Setback(
        Type.FAILED,
        cause instanceof TerminatedFailure
            ? "It was terminated in Temporal."
            : String.valueOf(cause));
  }

  /** A failure that Temporal does not retry, so that the conductor decides. */
  public ApplicationFailure toFailure() {
    return ApplicationFailure.newNonRetryableFailure(cause, type.name());
  }
}
