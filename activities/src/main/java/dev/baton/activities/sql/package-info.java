/** The {@code sql} job: builds a table from a query, checks it, and only then publishes it. */
@NullMarked
package dev.baton.activities.sql;

import org.jspecify.annotations.NullMarked;
