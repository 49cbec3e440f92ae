package dev.baton.definitions.spec;

import java.util.Optional;

/**
 * What a job does. A spec stands alone: the ledger stores it as JSON, with the text of its files,
 * and a worker runs it without the pipeline's folder.
 */
public interface JobSpec extends Checked {
  /** Whether it leaves a table under the job's own name. */
  default boolean buildsTable() {
    return false;
  }

  /** Whether the job's own name, under this path of keys, means the table that it just built. */
  default boolean readsOwnTable(String path) {
    return false;
  }

  /** The stable name that it moves, which no other job may share. */
  default Optional<String> stableName(String pipeline, String job) {
    return Optional.empty();
  }
}
