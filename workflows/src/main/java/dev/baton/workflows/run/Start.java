package dev.baton.workflows.run;

import dev.baton.workflows.RunId;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;

/**
 * A request whose run is known. If the ledger has that run, its instant and zone hold.
 *
 * @param id tells requests apart, so that each raises a generation once
 */
public record Start(
    String id,
    RunId run,
    Instant asOf,
    ZoneId zone,
    boolean extra,
    boolean bySchedule,
    List<String> redo,
    List<String> only) {}
