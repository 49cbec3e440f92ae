package dev.baton.definitions.slot;

import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * A pipeline's schedule and zone.
 *
 * @param schedule five-field cron in local time, or null if the pipeline runs only when started
 */
public record Timetable(ZoneId zone, @Nullable String schedule) {}
