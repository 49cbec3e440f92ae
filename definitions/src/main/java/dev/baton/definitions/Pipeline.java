package dev.baton.definitions;

import dev.baton.definitions.calendar.BusinessCalendar;
import dev.baton.definitions.slot.CatchUp;
import dev.baton.definitions.slot.Timetable;
import java.util.List;
import java.util.stream.Stream;

/**
 * A checked pipeline.
 *
 * @param root the root conductor, which has the pipeline's name
 */
public record Pipeline(Timetable timetable, CatchUp catchUp, Node.Conductor root) {
  /** Whether it has {@code catchUp: latest}, so that a success makes up for the slots before it. */
  public boolean polls() {
    return catchUp.latestOnly();
  }

  /** Open on every day, if it names none. */
  public BusinessCalendar calendar() {
    return timetable.calendar();
  }

  Pipeline on(BusinessCalendar calendar) {
    return new Pipeline(
        new Timetable(timetable.zone(), timetable.schedule(), calendar), catchUp, root);
  }

  public String name() {
    return root.name();
  }

  /** Its jobs at every depth, in the order written. */
  public List<Node.Job> jobs() {
    return jobsOf(root).toList();
  }

  private static Stream<Node.Job> jobsOf(Node node) {
    return node instanceof Node.Conductor conductor
        ? conductor.nodes().stream().flatMap(Pipeline::jobsOf)
        : Stream.of((Node.Job) node);
  }
}
