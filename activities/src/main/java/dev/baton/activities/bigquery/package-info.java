/**
 * BigQuery: the names of a run's tables, jobs that are rejoined after a crash, and stable names
 * that move only forward.
 */
@NullMarked
package dev.baton.activities.bigquery;

import org.jspecify.annotations.NullMarked;
