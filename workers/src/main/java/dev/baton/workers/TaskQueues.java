package dev.baton.workers;

import dev.baton.activities.job.JobActivity;
import dev.baton.definitions.spec.Kind;
import dev.baton.workflows.Workflows;
import dev.baton.workflows.job.JobOptions;
import dev.baton.workflows.run.RunActivities;
import dev.baton.workflows.start.RunPipeline;
import io.temporal.client.WorkflowClient;
import io.temporal.worker.WorkerFactory;
import io.temporal.worker.WorkerOptions;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.springframework.context.SmartLifecycle;

/** Polls Temporal's task queues from the application's start until its stop. */
final class TaskQueues implements SmartLifecycle {
  /** A job learns of a cancellation only from a heartbeat, so this is how long that can take. */
  private static final Duration BETWEEN_HEARTBEATS = Duration.ofSeconds(3);

  /** Time for interrupted jobs to tell Temporal, so that another worker need not wait for them. */
  private static final Duration HANDOVER = Duration.ofSeconds(8);

  private final WorkerFactory factory;
  private final Duration drain;

  TaskQueues(
      WorkflowClient temporal, WorkerSettings settings, RunActivities runs, JobActivity jobs) {
    factory = WorkerFactory.newInstance(temporal);
    drain = settings.drain();
    if (settings.roles().contains(WorkerSettings.Role.CONDUCTORS)) {
      var worker = factory.newWorker(RunPipeline.TASK_QUEUE, options(settings.jobSlots()));
      worker.registerWorkflowImplementationTypes(Workflows.all());
      worker.registerActivitiesImplementations(runs, jobs);
    }
    if (settings.roles().contains(WorkerSettings.Role.EXPORTS)) {
      factory
          .newWorker(
              JobOptions.taskQueue(RunPipeline.TASK_QUEUE, Kind.EXPORT.key()),
              options(settings.exportSlots()))
          .registerActivitiesImplementations(jobs);
    }
  }

  private static WorkerOptions options(int slots) {
    return WorkerOptions.newBuilder()
        .setMaxConcurrentActivityExecutionSize(slots)
        .setMaxHeartbeatThrottleInterval(BETWEEN_HEARTBEATS)
        // On a busy or just started JVM, the default of a second mistakes slowness for deadlock.
        .setDefaultDeadlockDetectionTimeout(5_000)
        .build();
  }

  @Override
  public void start() {
    factory.start();
  }

  @Override
  public void stop() {
    factory.shutdown();
    factory.awaitTermination(drain.toMillis(), TimeUnit.MILLISECONDS);
    factory.shutdownNow();
    factory.awaitTermination(HANDOVER.toMillis(), TimeUnit.MILLISECONDS);
  }

  @Override
  public boolean isRunning() {
    return factory.isStarted() && !factory.isShutdown();
  }
}
