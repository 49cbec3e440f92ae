package dev.baton.definitions;

import dev.baton.definitions.slot.Timetable;

/**
 * A checked pipeline.
 *
 * @param root the root conductor, which has the pipeline's name
 */
public record Pipeline(Timetable timetable, Node.Conductor root) {
  public String name() {
    return root.name();
  }
}
