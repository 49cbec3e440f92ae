package dev.baton.workflows.conductor;

import io.temporal.workflow.CancellationScope;
import io.temporal.workflow.Promise;
import io.temporal.workflow.Workflow;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One timer that is replaced only when its time changes, so that history does not fill with them.
 */
final class Alarm {
  private @Nullable Instant at;
  private @Nullable CancellationScope scope;
  private @Nullable Promise<Void> timer;

  void set(@Nullable Instant time) {
    if (Objects.equals(time, at) && !rang()) {
      return;
    }
    if (scope != null) {
      scope.cancel();
    }
    at = time;
    scope = null;
    timer = null;
    if (time != null) {
      Duration wait = Duration.between(Instant.ofEpochMilli(Workflow.currentTimeMillis()), time);
      scope = Workflow.newCancellationScope(() -> timer = Workflow.newTimer(wait));
      scope.run();
    }
  }

  boolean rang() {
    return timer != null && timer.isCompleted();
  }
}
