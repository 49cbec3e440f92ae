package dev.baton.workers;

import dev.baton.activities.tick.Periodic;
import dev.baton.definitions.Loaded;
import dev.baton.definitions.PipelineFolder;
import dev.baton.starter.schedule.Sync;
import dev.baton.starter.status.Status;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Syncs the Schedules at the start, when the folder changes, and now and then. Not at every tick:
 * during a rollout, an old worker would keep undoing what a new one did.
 */
final class ScheduleKeeper implements Periodic {
  private static final Logger LOG = LoggerFactory.getLogger(ScheduleKeeper.class);
  private static final Duration ANYWAY = Duration.ofHours(1);
  private static final Duration AFTER_A_REFUSAL = Duration.ofMinutes(1);

  private final PipelineFolder folder;
  private final Sync sync;
  private List<Object> synced = List.of();
  private Instant due = Instant.MIN;

  ScheduleKeeper(PipelineFolder folder, Sync sync) {
    this.folder = folder;
    this.sync = sync;
  }

  @Override
  public Duration period() {
    return Duration.ofSeconds(5);
  }

  @Override
  public synchronized void tick(Instant now) {
    Loaded loaded = folder.load();
    List<Object> wanted =
        List.of(
            loaded.faults().isEmpty(),
            loaded.pipelines().stream()
                .map(p -> List.of(p.name(), p.timetable(), p.catchUp()))
                .toList());
    if (wanted.equals(synced) && now.isBefore(due)) {
      return;
    }
    List<Sync.Change> changes = sync.apply(loaded, now);
    changes.forEach(ScheduleKeeper::log);
    boolean refused = changes.stream().anyMatch(change -> change.outcome() == Sync.Outcome.FAILED);
    synced = wanted;
    due = now.plus(refused ? AFTER_A_REFUSAL : ANYWAY);
  }

  private static void log(Sync.Change change) {
    switch (change.outcome()) {
      case UNCHANGED -> {}
      case CREATED, UPDATED, REMOVED ->
          LOG.info("The schedule of {} is {}.", change.pipeline(), Status.word(change.outcome()));
      case KEPT, FAILED ->
          LOG.warn("The schedule of {} is left as it was. {}", change.pipeline(), change.why());
    }
  }
}
