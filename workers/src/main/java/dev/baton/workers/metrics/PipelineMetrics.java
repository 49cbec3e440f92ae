package dev.baton.workers.metrics;

import dev.baton.activities.watch.Outlook;
import dev.baton.activities.watch.Pass;
import dev.baton.ledger.RunRecord;
import dev.baton.ledger.alert.Tier;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.MultiGauge.Row;
import io.micrometer.core.instrument.Tags;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/** Gauges of what the watchdog's last pass found. Each worker reports the same ones. */
public final class PipelineMetrics {
  private final MultiGauge state;
  private final MultiGauge outOfBounds;
  private final MultiGauge lastSuccess;
  private final MultiGauge margin;
  private final MultiGauge backlog;
  private final AtomicLong lastPass = new AtomicLong();

  public PipelineMetrics(MeterRegistry registry) {
    state =
        gauge(registry, "baton.run.state", "1 for the state of the latest run, 0 for the others");
    outOfBounds = gauge(registry, "baton.pipeline.out.of.bounds", "What /health/pipelines counts");
    lastSuccess =
        gauge(
            registry, "baton.run.last.success.timestamp.seconds", "When the latest success ended");
    margin =
        gauge(
            registry,
            "baton.cutoff.margin.seconds",
            "Time to spare: forecast, or actual when done");
    backlog = gauge(registry, "baton.outbox.backlog", "Alerts that a channel has yet to take");
    Gauge.builder("baton.watchdog.last.pass.timestamp.seconds", lastPass::get)
        .description("When this worker last judged every pipeline; 0 before it has")
        .register(registry);
  }

  private static MultiGauge gauge(MeterRegistry registry, String name, String description) {
    return MultiGauge.builder(name).description(description).register(registry);
  }

  /** A pipeline that could not be judged loses its series, rather than show stale ones. */
  public void update(Pass pass) {
    List<Row<?>> states = new ArrayList<>();
    List<Row<?>> troubles = new ArrayList<>();
    List<Row<?>> successes = new ArrayList<>();
    List<Row<?>> margins = new ArrayList<>();
    for (Outlook outlook : pass.pipelines()) {
      String name = outlook.pipeline();
      Tags labels = Labels.of(name, outlook.tags().getOrDefault(name, Map.of()));
      long pages = outlook.troubles().stream().filter(alert -> alert.tier() == Tier.PAGE).count();
      if (pages > 0 || !outlook.tags().isEmpty()) {
        troubles.add(Row.of(labels, pages));
      }
      if (outlook.state() != null) {
        for (RunRecord.State each : RunRecord.State.values()) {
          states.add(
              Row.of(labels.and("state", Labels.value(each)), each == outlook.state() ? 1 : 0));
        }
      }
      Instant success = outlook.lastSuccess();
      if (success != null) {
        successes.add(Row.of(labels, success.getEpochSecond()));
      }
      outlook
          .margins()
          .forEach(
              (node, spare) -> {
                Map<String, String> tags = outlook.tags().get(node);
                if (tags != null) {
                  margins.add(Row.of(Labels.of(name, node, tags), spare.toMillis() / 1000.0));
                }
              });
    }
    state.register(states, true);
    outOfBounds.register(troubles, true);
    lastSuccess.register(successes, true);
    margin.register(margins, true);
    List<Row<?>> waiting = new ArrayList<>();
    pass.backlog()
        .forEach((channel, count) -> waiting.add(Row.of(Tags.of("channel", channel), count)));
    backlog.register(waiting, true);
    if (pass.failures().isEmpty()) {
      lastPass.set(pass.at().getEpochSecond());
    }
  }
}
