/**
 * A stand-in for BigQuery: the few REST calls that Baton makes, over DuckDB. It is test equipment,
 * so it refuses what it cannot do as BigQuery would.
 */
@NullMarked
package dev.baton.sandbox.bigquery;

import org.jspecify.annotations.NullMarked;
