package dev.baton.workflows.run;

import dev.baton.workflows.Refusal;
import dev.baton.workflows.RunId;
import dev.baton.workflows.start.Request;
import io.temporal.failure.ApplicationFailure;
import java.util.Arrays;

/** How a start ended. Any state but success fails the workflow, with the state as its type. */
public record Ending(RunId run, State state, String message) {
  public static final String SIGNAL = "ended";

  /** The ways a start can end. */
  public enum State {
    /** All that was asked is done. */
    SUCCEEDED,
    HALTED,
    CANCELLED,
    REFUSED,
    /** Not an end: the root or the start that is told this goes round once more. */
    AGAIN
  }

  public static Ending again(RunId run) {
    return new Ending(run, State.AGAIN, "");
  }

  /** For a root conductor that ended without recording how, as when it is terminated. */
  public static Ending cutShort(RunId run) {
    return new Ending(
        run, State.HALTED, run + " was stopped in Temporal before it ended.\n" + howToRecover(run));
  }

  public static String howToRecover(RunId run) {
    return "To do what is left, start RunPipeline with %s or type: baton run %s --at %s"
        .formatted(Request.toRecover(run).toJson(), run.pipeline(), run.slot());
  }

  public static ApplicationFailure refusal(Refusal refusal) {
    return ApplicationFailure.newNonRetryableFailure(
        String.valueOf(refusal.getMessage()), State.REFUSED.name());
  }

  public static boolean isOne(ApplicationFailure failure) {
    return Arrays.stream(State.values()).anyMatch(state -> state.name().equals(failure.getType()));
  }

  public Ending orThrow() {
    if (state != State.SUCCEEDED) {
      throw ApplicationFailure.newNonRetryableFailure(message, state.name());
    }
    return this;
  }
}
