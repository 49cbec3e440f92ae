package dev.baton.workflows.decision;

import dev.baton.workflows.RunId;
import java.util.List;

/**
 * What came of a decision.
 *
 * @param message whole sentences, for the person
 * @param halted the runs that had halted for want of it, oldest first
 */
public record Decided(Result result, String message, List<RunId> halted) {
  /** How it ended. */
  public enum Result {
    DONE,
    REFUSED,
    /** It may be typed again. */
    FAILED
  }

  public static Decided done(String message) {
    return new Decided(Result.DONE, message, List.of());
  }
}
