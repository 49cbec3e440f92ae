package dev.baton.activities.job;

import dev.baton.definitions.spec.JobSpec;
import dev.baton.ledger.Output;

/**
 * The latest output of an earlier generation of a job in the same run, and the spec it came from.
 */
public record Kept<S extends JobSpec>(S spec, Output output) {}
