package dev.baton.workers;

import dev.baton.activities.job.JobActivity;
import dev.baton.definitions.spec.Kind;
import dev.baton.workflows.Workflows;
import dev.baton.workflows.decision.DecisionActivities;
import dev.baton.workflows.job.JobOptions;
import dev.baton.workflows.run.RunActivities;
import dev.baton.workflows.start.RunPipeline;
import io.grpc.Status;
import io.temporal.client.WorkflowClient;
import io.temporal.worker.WorkerFactory;
import io.temporal.worker.WorkerOptions;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.SmartLifecycle;

/**
 * Polls Temporal's task queues until the application stops. The application starts without
 * Temporal, since that is when its watchdog is needed most.
 */
final class TaskQueues implements SmartLifecycle {
  /** A job learns of a cancellation only from a heartbeat, so this is how long that can take. */
  private static final Duration BETWEEN_HEARTBEATS = Duration.ofSeconds(3);

  /** Time for interrupted jobs to tell Temporal, so that another worker need not wait for them. */
  private static final Duration HANDOVER = Duration.ofSeconds(8);

  /** How long the application's start waits to hear whether Temporal accepts this worker. */
  private static final Duration FIRST_ANSWER = Duration.ofSeconds(3);

  private static final Duration BETWEEN_TRIES = Duration.ofSeconds(1);

  /** Any other answer means that a setting is wrong. */
  private static final Set<Status.Code> UNREACHABLE =
      Set.of(
          Status.Code.UNAVAILABLE, Status.Code.DEADLINE_EXCEEDED, Status.Code.RESOURCE_EXHAUSTED);

  private static final Logger LOG = LoggerFactory.getLogger(TaskQueues.class);

  private final CompletableFuture<Boolean> firstTry = new CompletableFuture<>();
  private final Thread connecting = new Thread(this::connect, "temporal-connect");
  private volatile boolean running;
  private final WorkerFactory factory;
  private final Duration drain;

  TaskQueues(
      WorkflowClient temporal,
      WorkerSettings settings,
      RunActivities runs,
      DecisionActivities decisions,
      JobActivity jobs) {
    factory = WorkerFactory.newInstance(temporal);
    drain = settings.drain();
    if (settings.roles().contains(WorkerSettings.Role.CONDUCTORS)) {
      var worker = factory.newWorker(RunPipeline.TASK_QUEUE, options(settings.jobSlots()));
      worker.registerWorkflowImplementationTypes(Workflows.all());
      worker.registerActivitiesImplementations(runs, decisions, jobs);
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
        // Otherwise the first heartbeat after SIGTERM throws, and no job gets its time to drain.
        .setAllowActivityHeartbeatDuringShutdown(true)
        // On a busy or just started JVM, the default of a second mistakes slowness for deadlock.
        .setDefaultDeadlockDetectionTimeout(5_000)
        .build();
  }

  @Override
  public void start() {
    running = true;
    connecting.start();
    boolean polling =
        firstTry.completeOnTimeout(false, FIRST_ANSWER.toMillis(), TimeUnit.MILLISECONDS).join();
    if (!polling) {
      LOG.warn(
          "Temporal does not answer yet. This worker watches and alerts, and will take work when it does.");
    }
  }

  private void connect() {
    String lastFailure = "";
    while (running) {
      try {
        factory.start();
        firstTry.complete(true);
        LOG.info("Taking work from Temporal.");
        return;
      } catch (RuntimeException e) {
        Status.Code code = Status.fromThrowable(e).getCode();
        if (!UNREACHABLE.contains(code) && firstTry.completeExceptionally(e)) {
          return;
        }
        firstTry.complete(false);
        if (running && !code.name().equals(lastFailure)) {
          LOG.error("Cannot take work from Temporal, and will keep trying: {}", e.toString());
        }
        lastFailure = code.name();
      }
      LockSupport.parkNanos(BETWEEN_TRIES.toNanos());
    }
  }

  @Override
  public void stop() {
    running = false;
    // A start that waits for Temporal holds the factory's lock.
    connecting.interrupt();
    factory.shutdown();
    factory.awaitTermination(drain.toMillis(), TimeUnit.MILLISECONDS);
    factory.shutdownNow();
    factory.awaitTermination(HANDOVER.toMillis(), TimeUnit.MILLISECONDS);
  }

  @Override
  public boolean isRunning() {
    return running;
  }
}
