package dev.baton.sandbox.bigquery;

import com.google.api.services.bigquery.model.Job;
import com.google.api.services.bigquery.model.JobConfiguration;
import com.google.api.services.bigquery.model.TableReference;
import java.util.Map;
import java.util.Objects;

/**
 * A job as it was asked for.
 *
 * @param sql empty for a load
 * @param destination as {@code dataset.table}; empty if the request names none
 */
public record ReceivedJob(String id, String sql, String destination, Map<String, String> labels) {
  static ReceivedJob of(Job job) {
    JobConfiguration work = job.getConfiguration();
    boolean load = work.getLoad() != null;
    TableReference table =
        load ? work.getLoad().getDestinationTable() : work.getQuery().getDestinationTable();
    return new ReceivedJob(
        job.getJobReference().getJobId(),
        load ? "" : work.getQuery().getQuery(),
        table == null ? "" : table.getDatasetId() + "." + table.getTableId(),
        Map.copyOf(Objects.requireNonNullElse(work.getLabels(), Map.of())));
  }

  public boolean isLoad() {
    return sql.isEmpty();
  }

  /** Whether it moves a stable name. */
  public boolean isPublish() {
    return sql.startsWith("CREATE OR REPLACE VIEW") || sql.startsWith("MERGE");
  }

  /** Whether it builds a table of the Baton job with that name. */
  public boolean builds(String job) {
    return !destination.isEmpty() && job.equals(labels.get("baton_job"));
  }
}
