package dev.baton.sandbox.bigquery;

import com.google.api.services.bigquery.model.JobConfigurationLoad;
import com.google.api.services.bigquery.model.JobConfigurationQuery;
import com.google.api.services.bigquery.model.TableReference;
import java.util.Objects;
import java.util.Set;

/** Where a job writes, and its dispositions with BigQuery's defaults. */
record Destination(TableReference table, String create, String write) {
  Destination {
    Rules.require(
        Set.of("WRITE_EMPTY", "WRITE_APPEND", "WRITE_TRUNCATE").contains(write),
        "The sandbox does not take " + write);
  }

  static Destination of(JobConfigurationLoad load) {
    return new Destination(
        load.getDestinationTable(),
        Objects.toString(load.getCreateDisposition(), "CREATE_IF_NEEDED"),
        Objects.toString(load.getWriteDisposition(), "WRITE_APPEND"));
  }

  static Destination of(JobConfigurationQuery query) {
    return new Destination(
        query.getDestinationTable(),
        Objects.toString(query.getCreateDisposition(), "CREATE_IF_NEEDED"),
        Objects.toString(query.getWriteDisposition(), "WRITE_EMPTY"));
  }
}
