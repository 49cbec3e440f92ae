package dev.baton.activities.watch;

import dev.baton.definitions.Pipeline;
import dev.baton.ledger.Ledger;
import dev.baton.ledger.watch.Watch;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps track of since when a pipeline has had its timetable, and of whether it is still there. */
record Tenure(Ledger ledger, String pipeline, String worker) {
  /**
   * During a deployment, workers have different folders. One that disagrees with the ledger waits
   * until no other has confirmed it for this long, or each would undo the other's alerts.
   */
  private static final Duration LEASE = Duration.ofMinutes(2);

  /**
   * Records what this worker finds in its folder. Call it under the pipeline's lock.
   *
   * @return empty if the pipeline is, for now, another worker's to judge
   */
  Optional<Watch> update(@Nullable Pipeline loaded, boolean broken, Instant clock) {
    String timetable =
        loaded == null ? "" : loaded.timetable().zone() + " " + loaded.timetable().schedule();
    Watch watch =
        ledger
            .watches()
            .find(pipeline)
            .orElseGet(
                () -> Watch.begun(timetable, ledger.watches().firstSeen(pipeline).orElse(clock)));
    // A worker whose clock is a little behind must not take back what another has found.
    Instant last = watch.judgedAt();
    Instant now = last.isAfter(clock) && last.isBefore(clock.plus(LEASE)) ? last : clock;
    boolean agrees =
        loaded != null && timetable.equals(watch.timetable()) && watch.removedAt() == null;
    boolean leased =
        !watch.loadedBy().isEmpty()
            && !watch.loadedBy().equals(worker)
            && watch.removedAt() == null
            && watch.loadedAt().plus(LEASE).isAfter(now);
    if (!agrees && leased) {
      return Optional.empty();
    }
    if (loaded != null) {
      watch = (agrees ? watch : Watch.begun(timetable, now)).loaded(worker, now);
    } else if (!broken && watch.removedAt() == null) {
      watch = watch.removed(now);
      ledger.watches().put(pipeline, watch);
    }
    return Optional.of(watch.judged(watch.slotsThrough(), now));
  }
}
