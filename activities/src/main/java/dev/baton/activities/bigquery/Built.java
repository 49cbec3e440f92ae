package dev.baton.activities.bigquery;

import com.google.cloud.bigquery.FieldList;
import com.google.cloud.bigquery.TableId;

/** A table of a run, which is whole and never changes, and what building it cost. */
public record Built(TableId table, FieldList columns, long rows, long bytesBilled) {
  /** As {@code project.dataset.table}. */
  public String path() {
    return Names.path(table);
  }
}
