package dev.baton.definitions.slot;

import java.time.LocalDate;
import java.util.List;

/** The runs of one pipeline that the ledger knows. */
@FunctionalInterface
public interface RecordedRuns {
  /** Those with a business date in the range, both ends included, oldest first. */
  List<Run> between(LocalDate from, LocalDate to);
}
