package dev.baton.definitions.slot;

import dev.baton.workflows.RunId;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;

/**
 * A pipeline and a slot.
 *
 * @param asOf the instant at which every database is read
 * @param extra whether it was asked for outside the schedule
 */
public record Run(RunId id, Instant asOf, LocalDate businessDate, ZoneId zone, boolean extra) {}
