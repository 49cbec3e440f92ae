package dev.baton.activities.job;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.baton.definitions.spec.JobSpec;
import dev.baton.ledger.Attempts.Attempt;
import dev.baton.ledger.Attempts.Outcome;
import dev.baton.ledger.Claim;
import dev.baton.ledger.Ledger;
import dev.baton.ledger.NodeRecord;
import dev.baton.ledger.Output;
import dev.baton.ledger.Task;
import dev.baton.workflows.job.JobCall;
import dev.baton.workflows.job.ShardCall;
import dev.baton.workflows.job.Split;
import io.temporal.activity.Activity;
import io.temporal.activity.DynamicActivity;
import io.temporal.client.ActivityCompletionException;
import io.temporal.common.converter.EncodedValues;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/** The activity behind every job kind: it claims the job, runs the kind, and records the end. */
public final class JobActivity implements DynamicActivity {
  private static final Logger LOG = LoggerFactory.getLogger(JobActivity.class);

  private final Executor threads =
      Executors.newCachedThreadPool(
          new ThreadFactoryBuilder().setNameFormat("job-%d").setDaemon(true).build());
  private final Ledger ledger;
  private final Kinds kinds;
  private final Clock clock;
  private final String worker;
  private final AttemptListener listener;

  /** The worker's name is recorded with each attempt. */
  public JobActivity(
      Ledger ledger, Kinds kinds, Clock clock, String worker, AttemptListener listener) {
    this.ledger = ledger;
    this.kinds = kinds;
    this.clock = clock;
    this.worker = worker;
    this.listener = listener;
  }

  @Override
  public @Nullable Object execute(EncodedValues arguments) {
    String type = Activity.getExecutionContext().getInfo().getActivityType();
    int dot = type.indexOf('.');
    if (dot < 0) {
      JobCall call = arguments.get(0, JobCall.class);
      Step step = new Step(call, true, clock.instant());
      return step.supervise(call.timeLimit(), step::whole);
    }
    ShardCall call = arguments.get(0, ShardCall.class);
    Duration left = Duration.between(clock.instant(), call.deadline());
    Step step =
        new Step(call.job(), call.token() == 0, call.deadline().minus(call.job().timeLimit()));
    return switch (type.substring(dot)) {
      case ShardCall.SPLIT -> step.supervise(left, step::split);
      case ShardCall.SHARD -> step.supervise(left, () -> step.shard(call));
      case ShardCall.FINISH -> step.supervise(left, () -> step.finish(call));
      default -> throw new IllegalArgumentException("Unknown activity type " + type);
    };
  }

  /** One execution of the activity. */
  private final class Step {
    private final Supervisor supervisor = new Supervisor(Activity.getExecutionContext(), threads);
    private final JobCall call;
    private final boolean claims;
    private final Instant begun;
    private volatile @Nullable Claim claim;
    private volatile @Nullable Task task;

    /**
     * A step that does not claim shares its attempt with others, and does not end it by failing.
     */
    Step(JobCall call, boolean claims, Instant begun) {
      this.call = call;
      this.claims = claims;
      this.begun = begun;
    }

    String whole() throws Exception {
      Optional<AttemptContext> context = claim();
      if (context.isEmpty()) {
        return storedSummary();
      }
      JobSpec spec = context.get().spec();
      return record(
          context.get(), ((JobKind.Whole<JobSpec>) kinds.of(spec)).run(spec, context.get()));
    }

    Split split() throws Exception {
      Optional<AttemptContext> claimed = claim();
      if (claimed.isEmpty()) {
        return new Split(0, 0, storedSummary());
      }
      AttemptContext context = claimed.get();
      return new Split(
          context.claim().token(), sharded(context).split(context.spec(), context), null);
    }

    @Nullable Void shard(ShardCall shard) throws Exception {
      AttemptContext context = resume(shard);
      sharded(context).shard(context.spec(), context, shard.shard());
      return null;
    }

    String finish(ShardCall last) throws Exception {
      AttemptContext context = resume(last);
      return record(context, sharded(context).finish(context.spec(), context));
    }

    <T> T supervise(Duration limit, Callable<T> step) {
      Map<String, String> logContext = Map.of("run", call.run().toString(), "job", call.job());
      logContext.forEach(MDC::put);
      try {
        return supervisor.run(limit, logContext, step);
      } catch (ExecutionException
          | TimeoutException
          | InterruptedException
          | ActivityCompletionException stop) {
        Verdict verdict = Verdict.on(stop);
        LOG.atWarn()
            .setCause(verdict.unexpected())
            .log("{}: {}", call.run().child(call.job()), verdict.cause());
        recordFailure(verdict);
        tell(verdict.outcome(), null);
        throw verdict.toThrow();
      } finally {
        logContext.keySet().forEach(MDC::remove);
      }
    }

    private Optional<AttemptContext> claim() throws InterruptedException {
      Optional<Attempt> attempt =
          Patience.with(
              () -> ledger.attempts().claim(call.run(), call.job(), call.generation(), worker));
      if (attempt.isEmpty()) {
        return Optional.empty();
      }
      claim = attempt.get().claim();
      task = attempt.get().task();
      return Patience.with(() -> new Gatekeeper(ledger).lets(attempt.get()))
          ? attempt.map(this::context)
          : Optional.empty();
    }

    private AttemptContext resume(ShardCall shard) throws InterruptedException {
      Claim held = new Claim(call.run(), call.job(), call.generation(), shard.token());
      return context(Patience.with(() -> ledger.attempts().resume(held)));
    }

    private AttemptContext context(Attempt attempt) {
      claim = attempt.claim();
      task = attempt.task();
      if (attempt.haltAt() != null) {
        supervisor.haltAfter(Duration.between(clock.instant(), attempt.haltAt()), pastCutoff());
      }
      return new AttemptContext(ledger, attempt, call.timeLimit(), supervisor);
    }

    private JobFailure pastCutoff() {
      return JobFailure.halt(
          "Its cutoff has passed, and it has onCutoff: halt. To run it late all the same: baton run %s --at %s --redo %s"
              .formatted(call.run().pipeline(), call.run().slot(), call.job()));
    }

    private JobKind.Sharded<JobSpec> sharded(AttemptContext context) {
      return (JobKind.Sharded<JobSpec>) kinds.of(context.spec());
    }

    private String storedSummary() {
      NodeRecord job =
          ledger
              .jobs()
              .find(call.run(), call.job())
              .filter(found -> found.state().finished())
              .orElseThrow(
                  () ->
                      JobFailure.halt(
                          "This attempt is left over from a conductor that has ended."));
      return job.output() != null ? job.output().summary() : String.valueOf(job.cause());
    }

    private String record(AttemptContext context, Output output) throws InterruptedException {
      return Patience.with(
          () -> {
            context.requireLive();
            ledger.attempts().finish(context.claim(), output);
            LOG.info("{} is done: {}", call.run().child(call.job()), output.summary());
            tell(Outcome.DONE, output);
            return output.summary();
          });
    }

    private void tell(Outcome outcome, @Nullable Output output) {
      Task held = task;
      if (held != null) {
        Duration took = Duration.between(begun, clock.instant());
        listener.ended(
            new AttemptListener.Ended(call.run(), call.job(), held.tags(), outcome, took, output));
      }
    }

    private void recordFailure(Verdict verdict) {
      Claim held = claim;
      try {
        if (held != null && (claims || verdict.outcome() == Outcome.TIMED_OUT)) {
          ledger.attempts().fail(held, verdict.outcome(), verdict.cause());
        } else if (held != null) {
          ledger.attempts().note(held, verdict.cause());
        }
      } catch (RuntimeException e) {
        // The verdict matters more. The next claim or the halt closes the attempt.
        LOG.warn("The ledger did not take the failure: {}", e.toString());
      }
    }
  }
}
