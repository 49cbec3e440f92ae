package dev.baton.activities.watch;

import dev.baton.ledger.RunRecord;
import dev.baton.ledger.alert.Alert;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a pass found of one pipeline.
 *
 * @param tags by node, the root included; empty for a pipeline that is not in the folder
 * @param troubles what stands, one by one, whether or not it shares its alert with others
 * @param state that of the run with the latest instant
 * @param margins of that run, by node: the time to spare at its cutoff, actual or forecast
 */
public record Outlook(
    String pipeline,
    Map<String, Map<String, String>> tags,
    List<Alert> troubles,
    RunRecord.@Nullable State state,
    @Nullable Instant lastSuccess,
    Map<String, Duration> margins) {

  static Outlook of(String pipeline, List<Alert> troubles) {
    return new Outlook(pipeline, Map.of(), troubles, null, null, Map.of());
  }
}
