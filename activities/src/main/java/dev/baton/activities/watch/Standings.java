package dev.baton.activities.watch;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.baton.ledger.Ledger;
import dev.baton.ledger.RunRecord;
import dev.baton.ledger.watch.History;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;

/** Reads the standing of runs, but a closed run's nodes and a run's usual times only once. */
final class Standings {
  private static final Duration UNUSED = Duration.ofMinutes(10);

  private final Ledger ledger;
  private final Cache<RunRecord, Standing> closed =
      CacheBuilder.newBuilder().expireAfterAccess(UNUSED).build();
  private final Cache<RunRecord, Map<String, Duration>> usual =
      CacheBuilder.newBuilder().expireAfterAccess(UNUSED).build();

  Standings(Ledger ledger) {
    this.ledger = ledger;
  }

  Standing of(RunRecord record, Instant startedAt, Instant now) {
    Standing known = closed.getIfPresent(record);
    if (known != null) {
      return known;
    }
    Standing standing = Standing.read(ledger, record, startedAt, () -> usualTimes(record), now);
    if (record.closedAt() != null && standing.forecast() == null) {
      closed.put(record, standing);
    }
    return standing;
  }

  private Map<String, Duration> usualTimes(RunRecord record) {
    History history = ledger.history();
    return usual.asMap().computeIfAbsent(record, r -> history.usualTimes(r.run().id().pipeline()));
  }
}
