package dev.baton.activities.bigquery;

import com.google.cloud.bigquery.Table;
import org.jspecify.annotations.Nullable;

/** One way to put a run's table under a stable name. */
interface Move {
  /** The part of the target that it replaces; empty for all of it. */
  String part();

  /** Does it whole or not at all. */
  String statement();

  /**
   * Makes the target fit for the statement, or halts. It is not fenced, so it may only add.
   *
   * @param target null if there is none yet, and otherwise this job's own
   * @return false if the target has changed meanwhile
   */
  boolean prepare(@Nullable Table target) throws InterruptedException;
}
