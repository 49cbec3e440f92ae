package dev.baton.sandbox.spanner;

import com.google.spanner.v1.RequestOptions.Priority;
import java.time.Instant;
import java.util.List;

/**
 * A request for one partition of a table, or for the schema.
 *
 * @param partition the partition's token, which no other partitioning shares; empty for the schema
 */
public record Read(
    String table,
    List<String> columns,
    String partition,
    Instant at,
    Priority priority,
    boolean dataBoost) {
  /** The {@link #table} of a read of the schema. */
  public static final String SCHEMA = "information_schema.columns";
}
