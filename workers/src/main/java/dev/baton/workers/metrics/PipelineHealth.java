package dev.baton.workers.metrics;

import dev.baton.activities.watch.Outlook;
import dev.baton.activities.watch.Pass;
import dev.baton.ledger.alert.Alert;
import dev.baton.ledger.alert.Tier;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.health.contributor.Status;

/** Answers {@code /health/pipelines} from the watchdog's last pass, so asking costs nothing. */
public final class PipelineHealth implements HealthIndicator {
  private static final Status OUT_OF_BOUNDS = new Status("OUT_OF_BOUNDS");
  private static final Duration SLOWEST_PASS = Duration.ofMinutes(2);
  private static final int SHOWN_PER_PIPELINE = 20;

  private final Clock clock;
  private final Duration goodFor;
  private volatile @Nullable Pass last;

  public PipelineHealth(Clock clock, Duration betweenPasses) {
    this.clock = clock;
    this.goodFor = betweenPasses.plus(SLOWEST_PASS);
  }

  public void update(Pass pass) {
    last = pass;
  }

  @Override
  public Health health() {
    Pass pass = last;
    if (pass == null) {
      return Health.status(OUT_OF_BOUNDS)
          .withDetail("cannotJudge", List.of("The watchdog has not made its first pass."))
          .build();
    }
    List<String> cannotJudge = new ArrayList<>(pass.failures());
    if (pass.at().plus(goodFor).isBefore(clock.instant())) {
      cannotJudge.add("The watchdog has ended no pass since " + pass.at() + ".");
    }
    List<Map<String, String>> outOfBounds = troubles(pass, Tier.PAGE);
    return Health.status(cannotJudge.isEmpty() && outOfBounds.isEmpty() ? Status.UP : OUT_OF_BOUNDS)
        .withDetail("judgedAt", pass.at().toString())
        .withDetail("cannotJudge", cannotJudge)
        .withDetail("outOfBounds", outOfBounds)
        .withDetail("warnings", troubles(pass, Tier.WARN))
        .build();
  }

  private static List<Map<String, String>> troubles(Pass pass, Tier tier) {
    return pass.pipelines().stream()
        .map(Outlook::troubles)
        .flatMap(
            all -> all.stream().filter(alert -> alert.tier() == tier).limit(SHOWN_PER_PIPELINE))
        .map(PipelineHealth::entry)
        .toList();
  }

  private static Map<String, String> entry(Alert alert) {
    Map<String, String> entry = new LinkedHashMap<>();
    entry.put("pipeline", alert.pipeline());
    entry.put("what", Labels.value(alert.event()));
    entry.put("cause", alert.cause());
    Optional.ofNullable(alert.command()).ifPresent(command -> entry.put("command", command));
    return entry;
  }
}
