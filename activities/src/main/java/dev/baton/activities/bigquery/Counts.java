package dev.baton.activities.bigquery;

import java.util.List;

/** The one row of whole numbers that a query gave, and what it cost. */
public record Counts(List<Long> values, long bytesBilled) {}
