package dev.baton.activities.bigquery;

import com.google.cloud.bigquery.TableId;
import dev.baton.workflows.RunId;
import java.util.Optional;

/**
 * How a publish succeeded.
 *
 * @param supersededBy the newer run that the stable name was left on, if it did not move
 */
public record Published(TableId target, Optional<RunId> supersededBy, long bytesBilled) {
  /** For a job's summary. */
  public String summary() {
    String name = target.getDataset() + "." + target.getTable();
    return supersededBy
        .map(run -> name + " stays on the newer " + run)
        .orElse("published as " + name);
  }
}
