package dev.baton.starter.schedule;

import com.google.protobuf.util.Durations;
import dev.baton.definitions.Pipeline;
import dev.baton.definitions.slot.ClockChanges;
import dev.baton.definitions.slot.DayRule;
import dev.baton.definitions.slot.Timetable;
import dev.baton.workflows.start.RunPipeline;
import io.temporal.api.common.v1.Payloads;
import io.temporal.api.common.v1.WorkflowType;
import io.temporal.api.enums.v1.ScheduleOverlapPolicy;
import io.temporal.api.schedule.v1.IntervalSpec;
import io.temporal.api.schedule.v1.Range;
import io.temporal.api.schedule.v1.Schedule;
import io.temporal.api.schedule.v1.ScheduleAction;
import io.temporal.api.schedule.v1.SchedulePolicies;
import io.temporal.api.schedule.v1.ScheduleSpec;
import io.temporal.api.schedule.v1.StructuredCalendarSpec;
import io.temporal.api.taskqueue.v1.TaskQueue;
import io.temporal.api.workflow.v1.NewWorkflowExecutionInfo;
import io.temporal.common.converter.DefaultDataConverter;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/** The Temporal Schedule that a pipeline should have. */
final class Blueprint {
  private static final int LONGEST_COMMENT = 200;

  private static final int YEARS_AHEAD = 2;

  private Blueprint() {}

  /** It differs from one year to the next, as the clock changes that it provides for move on. */
  static Schedule of(Pipeline pipeline, Instant now) {
    Payloads input =
        DefaultDataConverter.STANDARD_INSTANCE
            .toPayloads(Map.of("pipeline", pipeline.name()))
            .orElseThrow();
    return Schedule.newBuilder()
        .setSpec(spec(pipeline.timetable(), now.atOffset(ZoneOffset.UTC).getYear()))
        .setAction(
            ScheduleAction.newBuilder()
                .setStartWorkflow(
                    NewWorkflowExecutionInfo.newBuilder()
                        .setWorkflowId("start/" + pipeline.name())
                        .setWorkflowType(WorkflowType.newBuilder().setName(RunPipeline.TYPE))
                        .setTaskQueue(TaskQueue.newBuilder().setName(RunPipeline.TASK_QUEUE))
                        .setInput(input)))
        .setPolicies(
            SchedulePolicies.newBuilder()
                .setOverlapPolicy(
                    pipeline.polls()
                        ? ScheduleOverlapPolicy.SCHEDULE_OVERLAP_POLICY_BUFFER_ONE
                        : ScheduleOverlapPolicy.SCHEDULE_OVERLAP_POLICY_ALLOW_ALL)
                .setCatchupWindow(Durations.fromSeconds(pipeline.catchUp().window().toSeconds())))
        .build();
  }

  /** Compares only what a blueprint sets, since the server fills in defaults around it. */
  static boolean matches(Schedule wanted, Schedule actual) {
    return essentials(wanted).equals(essentials(actual));
  }

  private static List<Object> essentials(Schedule schedule) {
    NewWorkflowExecutionInfo start = schedule.getAction().getStartWorkflow();
    return List.of(
        schedule.getSpec(),
        schedule.getPolicies(),
        start.getWorkflowId(),
        start.getWorkflowType(),
        start.getTaskQueue().getName(),
        start.getInput());
  }

  /**
   * Temporal's own cron needs both day fields to match. It does not fire in a gap, and in a
   * repeated hour it may fire in the second pass alone. So such slots are also given as instants.
   */
  private static ScheduleSpec spec(Timetable timetable, int year) {
    ScheduleSpec.Builder spec = ScheduleSpec.newBuilder().setTimezoneName(timetable.zone().getId());
    for (DayRule rule : timetable.rules()) {
      spec.addStructuredCalendar(
          StructuredCalendarSpec.newBuilder()
              .addAllSecond(ranges(List.of(0)))
              .addAllMinute(ranges(rule.minutes()))
              .addAllHour(ranges(rule.hours()))
              .addAllDayOfMonth(ranges(rule.days()))
              .addAllMonth(ranges(rule.months()))
              .addAllDayOfWeek(ranges(rule.weekdays()))
              .setComment(StringUtils.abbreviate(timetable.schedule(), LONGEST_COMMENT)));
    }
    for (Instant slot :
        new ClockChanges(timetable)
            .slotsBetween(startOf(year - 1), startOf(year + YEARS_AHEAD + 1))) {
      // An interval counts from 1970, so this one next fires at the slot and then not for decades.
      spec.addInterval(
          IntervalSpec.newBuilder().setInterval(Durations.fromSeconds(slot.getEpochSecond())));
    }
    return spec.build();
  }

  /** In the form in which the server gives them back: with an end and a step. */
  private static List<Range> ranges(List<Integer> values) {
    List<Range> ranges = new ArrayList<>();
    for (int from = 0, to = 0; to < values.size(); to++) {
      if (to + 1 == values.size() || values.get(to + 1) != values.get(to) + 1) {
        ranges.add(
            Range.newBuilder()
                .setStart(values.get(from))
                .setEnd(values.get(to))
                .setStep(1)
                .build());
        from = to + 1;
      }
    }
    return ranges;
  }

  private static Instant startOf(int year) {
    return LocalDate.of(year, 1, 1).atStartOfDay().toInstant(ZoneOffset.UTC);
  }
}
