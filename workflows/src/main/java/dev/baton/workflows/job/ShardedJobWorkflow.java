package dev.baton.workflows.job;

import dev.baton.workflows.graph.Work;
import io.temporal.failure.ActivityFailure;
import io.temporal.workflow.ActivityStub;
import io.temporal.workflow.CancellationScope;
import io.temporal.workflow.Promise;
import io.temporal.workflow.Workflow;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Splits a job, runs the shards side by side, and finishes it. */
public final class ShardedJobWorkflow implements ShardedJob {
  @Override
  public String run(JobCall call, Work work) {
    ActivityStub activities =
        Workflow.newUntypedActivityStub(
            JobOptions.of(call.timeLimit(), work.retry())
                .setTaskQueue(JobOptions.taskQueue(Workflow.getInfo().getTaskQueue(), work.kind()))
                .setScheduleToStartTimeout(call.timeLimit())
                .build());
    Instant deadline = Instant.ofEpochMilli(Workflow.currentTimeMillis()).plus(call.timeLimit());
    try {
      Split split =
          activities.execute(
              work.kind() + ShardCall.SPLIT, Split.class, new ShardCall(call, deadline, 0, 0));
      if (split.summary() != null) {
        return split.summary();
      }
      List<Promise<Void>> shards = new ArrayList<>();
      for (int shard = 0; shard < split.shards(); shard++) {
        shards.add(
            activities.executeAsync(
                work.kind() + ShardCall.SHARD,
                Void.class,
                new ShardCall(call, deadline, split.token(), shard)));
      }
      // Every shard gets to its end, so that the next attempt has as little as possible left.
      Optional<Setback> gravest =
          shards.stream()
              .map(Promise::getFailure)
              .filter(Objects::nonNull)
              .map(Setback::of)
              .min(Comparator.comparing(Setback::type));
      CancellationScope.throwCanceled();
      if (gravest.isPresent()) {
        throw gravest.get().toFailure();
      }
      return activities.execute(
          work.kind() + ShardCall.FINISH,
          String.class,
          new ShardCall(call, deadline, split.token(), 0));
    } catch (ActivityFailure failure) {
      CancellationScope.throwCanceled();
      throw Setback.of(failure).toFailure();
    }
  }
}
