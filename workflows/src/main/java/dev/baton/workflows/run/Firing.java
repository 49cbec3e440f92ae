package dev.baton.workflows.run;

import java.time.Instant;

/**
 * That a start came from a Schedule.
 *
 * @param nominal the time that it fired for; for a manual trigger, the moment of the trigger
 * @param sentAt when Temporal started the workflow, which may then have waited for a worker
 */
public record Firing(Instant nominal, Instant sentAt) {}
