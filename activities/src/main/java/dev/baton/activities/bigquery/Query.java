package dev.baton.activities.bigquery;

import org.jspecify.annotations.Nullable;

/**
 * GoogleSQL, in which {@code @as_of} and {@code @business_date} are the run's.
 *
 * @param what ends the sentence "BigQuery did not ...", as in "run sql/daily.sql"
 * @param maxBytesBilled null for the worker's setting
 */
public record Query(String what, String sql, @Nullable Long maxBytesBilled) {}
