package dev.baton.workers.metrics;

import dev.baton.activities.job.AttemptListener;
import dev.baton.activities.watch.Outlook;
import dev.baton.activities.watch.Pass;
import dev.baton.ledger.Output;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Counts the attempts that end on this worker. */
public final class JobMetrics implements AttemptListener {
  private record Job(String pipeline, String name, Map<String, String> tags) {}

  private final MeterRegistry registry;
  private final Map<Job, Set<Meter>> meters = new HashMap<>();

  public JobMetrics(MeterRegistry registry) {
    this.registry = registry;
  }

  @Override
  public synchronized void ended(Ended attempt) {
    Job job = new Job(attempt.run().pipeline(), attempt.job(), attempt.tags());
    Tags labels = Labels.of(job.pipeline, job.name, job.tags);
    Timer timer =
        Timer.builder("baton.job.attempts")
            .description("Attempts that ended on this worker, and how long they took")
            .tags(labels.and("outcome", Labels.value(attempt.outcome())))
            .register(registry);
    timer.record(attempt.took().isNegative() ? Duration.ZERO : attempt.took());
    meters.computeIfAbsent(job, j -> new HashSet<>()).add(timer);
    Output output = attempt.output();
    if (output != null) {
      count(job, Counter.builder("baton.job.rows").tags(labels), output.rows());
      count(
          job,
          Counter.builder("baton.job.billed").baseUnit("bytes").tags(labels),
          output.bytesBilled());
    }
  }

  private void count(Job job, Counter.Builder builder, @Nullable Long amount) {
    if (amount != null) {
      Counter counter = builder.register(registry);
      counter.increment(amount.doubleValue());
      meters.computeIfAbsent(job, j -> new HashSet<>()).add(counter);
    }
  }

  /** Drops the series of jobs that were removed, or whose tags have changed. */
  public synchronized void prune(Pass pass) {
    Map<String, Outlook> outlooks = new HashMap<>();
    pass.pipelines().forEach(outlook -> outlooks.put(outlook.pipeline(), outlook));
    for (Job job : Set.copyOf(meters.keySet())) {
      Outlook outlook = outlooks.get(job.pipeline);
      if (outlook != null && !job.tags.equals(outlook.tags().get(job.name))) {
        meters.getOrDefault(job, Set.of()).forEach(registry::remove);
        meters.remove(job);
      }
    }
  }
}
