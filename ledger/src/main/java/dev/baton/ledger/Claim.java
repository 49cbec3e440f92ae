package dev.baton.ledger;

import dev.baton.workflows.RunId;

/**
 * An attempt's hold on its job. The ledger takes its writes only until another attempt claims the
 * job, or the job is halted, skipped or redone.
 *
 * @param token the fencing token, which is also the attempt's number within the job
 */
public record Claim(RunId run, String job, int generation, int token) {}
