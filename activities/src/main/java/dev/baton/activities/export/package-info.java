/**
 * The {@code export} job: Spanner partitions at one instant, as Avro in Cloud Storage, then one
 * BigQuery load for each table. Nothing holds a table in memory or on local disk.
 */
@NullMarked
package dev.baton.activities.export;

import org.jspecify.annotations.NullMarked;
