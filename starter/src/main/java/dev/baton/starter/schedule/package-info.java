/** Keeps Temporal's Schedules in step with the pipelines, and starts the slots of past days. */
@NullMarked
package dev.baton.starter.schedule;

import org.jspecify.annotations.NullMarked;
