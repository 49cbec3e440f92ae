package dev.baton.activities.job;

import dev.baton.ledger.Attempts.Outcome;
import dev.baton.ledger.Output;
import dev.baton.workflows.RunId;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Hears of each attempt that ends on this worker. It must be quick, and must not throw. */
@FunctionalInterface
public interface AttemptListener {
  /**
   * An attempt's end, or the failure of one of its shards.
   *
   * @param output null unless it is done
   */
  record Ended(
      RunId run,
      String job,
      Map<String, String> tags,
      Outcome outcome,
      Duration took,
      @Nullable Output output) {}

  void ended(Ended attempt);
}
