package dev.baton.workflows;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;

/**
 * A pipeline and a slot, such as {@code nightly/2027-01-04T01:00}. It is also the workflow id of
 * the run's root conductor.
 *
 * @param slot the slot in local time, which as {@code at} names this run again
 */
public record RunId(String pipeline, String slot) {
  @JsonCreator
  public static RunId parse(String text) {
    int slash = text.indexOf('/');
    if (slash < 1) {
      throw new IllegalArgumentException(
          "\"" + text + "\" is not a run id such as nightly/2027-01-04T01:00.");
    }
    return new RunId(text.substring(0, slash), text.substring(slash + 1));
  }

  /** The workflow id of a nested conductor or an export. */
  public String child(String node) {
    return this + "/" + node;
  }

  @JsonValue
  @Override
  public String toString() {
    return pipeline + "/" + slot;
  }
}
