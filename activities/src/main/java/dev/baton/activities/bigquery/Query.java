package dev.baton.activities.bigquery;

import com.google.cloud.bigquery.QueryParameterValue;
import java.time.Instant;
import java.time.temporal.ChronoField;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * GoogleSQL, in which {@code @as_of} and {@code @business_date} are the run's.
 *
 * @param what ends the sentence "BigQuery did not ...", as in "run sql/daily.sql"
 * @param maxBytesBilled null for the worker's setting
 * @param parameters further ones, by name. A table that it builds must be named for their values
 */
public record Query(
    String what,
    String sql,
    @Nullable Long maxBytesBilled,
    Map<String, QueryParameterValue> parameters) {
  public Query(String what, String sql, @Nullable Long maxBytesBilled) {
    this(what, sql, maxBytesBilled, Map.of());
  }

  /** Microseconds since 1970, as BigQuery keeps a time. */
  public static long micros(Instant time) {
    return time.getEpochSecond() * 1_000_000 + time.get(ChronoField.MICRO_OF_SECOND);
  }
}
