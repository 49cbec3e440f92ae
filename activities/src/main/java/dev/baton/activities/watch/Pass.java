package dev.baton.activities.watch;

import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * One look at every pipeline.
 *
 * @param backlog by channel, the alerts that it has yet to be told of
 * @param failures why each that could not be judged could not; empty if the pass worked
 */
public record Pass(
    Instant at, List<Outlook> pipelines, Map<String, Long> backlog, List<String> failures) {}
