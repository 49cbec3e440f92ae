package dev.baton.starter.schedule;

import dev.baton.definitions.Loaded;
import dev.baton.definitions.Pipeline;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.temporal.api.schedule.v1.Schedule;
import io.temporal.api.workflowservice.v1.DescribeScheduleResponse;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Makes Temporal's Schedules what a folder says. Several may run at once. */
public record Sync(Schedules schedules) {
  private static final int TRIES = 5;

  /** What became of one Schedule. */
  public enum Outcome {
    CREATED,
    UPDATED,
    UNCHANGED,
    REMOVED,
    /** Its pipeline did not load, but may be in a file that has a fault. */
    KEPT,
    FAILED
  }

  /**
   * @param why for one that is kept or failed
   */
  public record Change(String pipeline, Outcome outcome, String why) {}

  /** By pipeline. One that fails does not stop the others. */
  public List<Change> apply(Loaded folder, Instant now) {
    List<Change> changes = new ArrayList<>();
    Set<String> unclaimed = new TreeSet<>(schedules.listed());
    for (Pipeline pipeline : folder.pipelines()) {
      unclaimed.remove(pipeline.name());
      if (pipeline.timetable().schedule() != null) {
        changes.add(put(pipeline.name(), Blueprint.of(pipeline, now)));
      } else {
        remove(pipeline.name(), changes);
      }
    }
    boolean whole = folder.faults().isEmpty() && !folder.pipelines().isEmpty();
    for (String name : unclaimed) {
      if (whole) {
        remove(name, changes);
      } else {
        changes.add(
            new Change(
                name,
                Outcome.KEPT,
                "Its pipeline did not load, and the folder has faults or no pipeline."));
      }
    }
    changes.sort(Comparator.comparing(Change::pipeline));
    return changes;
  }

  /** The list lags, so only a description tells whose the Schedule is now. */
  private void remove(String name, List<Change> changes) {
    if (schedules.find(name).isPresent() && schedules.delete(name)) {
      changes.add(new Change(name, Outcome.REMOVED, ""));
    }
  }

  private Change put(String name, Schedule wanted) {
    try {
      return converge(name, wanted);
    } catch (StatusRuntimeException e) {
      Status.Code code = e.getStatus().getCode();
      if (code != Status.Code.INVALID_ARGUMENT && code != Status.Code.FAILED_PRECONDITION) {
        throw e;
      }
      return new Change(name, Outcome.FAILED, "Temporal refused it: " + e.getMessage());
    }
  }

  private Change converge(String name, Schedule wanted) {
    for (int writes = 0; writes < TRIES; writes++) {
      DescribeScheduleResponse found = schedules.describe(name).orElse(null);
      if (found == null) {
        if (schedules.create(name, wanted)) {
          return new Change(name, Outcome.CREATED, "");
        }
      } else if (!Schedules.owned(found.getMemo())) {
        return new Change(
            name,
            Outcome.FAILED,
            "Temporal has a schedule %s that Baton did not make. Delete it, or rename the pipeline."
                .formatted(Schedules.id(name)));
      } else if (Blueprint.matches(wanted, found.getSchedule())) {
        return new Change(name, writes == 0 ? Outcome.UNCHANGED : Outcome.UPDATED, "");
      } else {
        schedules.update(name, wanted, found);
      }
    }
    return new Change(
        name,
        Outcome.FAILED,
        "Something else keeps changing it. Do all workers have the same folder?");
  }
}
