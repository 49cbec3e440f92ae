package dev.baton.workflows.graph;

import dev.baton.workflows.Retry;
import java.time.Duration;

/**
 * How to run a job. What it does stays in the ledger.
 *
 * @param kind the activity type
 * @param sharded whether it runs as a child workflow, on a task queue of its kind's own
 */
public record Work(String kind, boolean sharded, int generation, Duration timeout, Retry retry) {}
