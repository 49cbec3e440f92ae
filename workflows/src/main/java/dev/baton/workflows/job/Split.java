package dev.baton.workflows.job;

import org.jspecify.annotations.Nullable;

/**
 * How a sharded job's attempt was divided.
 *
 * @param summary the job's result if it was done or skipped already, and so was not claimed
 */
public record Split(int token, int shards, @Nullable String summary) {}
