package dev.baton.workflows.job;

import java.time.Instant;

/**
 * The input of each activity of a sharded job.
 *
 * @param deadline when the time of the whole attempt is up
 * @param token the attempt's fencing token; 0 for the split, which claims the job
 */
public record ShardCall(JobCall job, Instant deadline, int token, int shard) {
  public static final String SPLIT = ".split";
  public static final String SHARD = ".shard";
  public static final String FINISH = ".finish";
}
