package dev.baton.starter.schedule;

import io.temporal.api.schedule.v1.Schedule;
import io.temporal.api.schedule.v1.StructuredCalendarSpec;
import io.temporal.api.workflowservice.v1.DescribeScheduleResponse;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A pipeline's Schedule, as Temporal has it.
 *
 * @param note who last paused or resumed it, and why
 * @param next null while it is paused
 */
public record Scheduled(
    String pipeline,
    String cron,
    String zone,
    boolean paused,
    String note,
    @Nullable Instant next) {

  static Scheduled of(String pipeline, DescribeScheduleResponse found) {
    Schedule schedule = found.getSchedule();
    boolean paused = schedule.getState().getPaused();
    return new Scheduled(
        pipeline,
        schedule.getSpec().getStructuredCalendarList().stream()
            .map(StructuredCalendarSpec::getComment)
            .findFirst()
            .orElse(""),
        schedule.getSpec().getTimezoneName(),
        paused,
        schedule.getState().getNotes(),
        found.getInfo().getFutureActionTimesList().stream()
            .filter(time -> !paused)
            .map(time -> Instant.ofEpochSecond(time.getSeconds()))
            .findFirst()
            .orElse(null));
  }
}
