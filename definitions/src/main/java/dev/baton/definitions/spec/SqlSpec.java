package dev.baton.definitions.spec;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Builds a table from a query, checks it and publishes it.
 *
 * @param publishAs the stable name; by default made from the pipeline's and the job's names
 * @param maxBytesBilled the cap for each query; by default the worker's setting
 */
public record SqlSpec(
    SqlFile file,
    Checks checks,
    Publish publish,
    @Nullable String publishAs,
    @Nullable Long maxBytesBilled)
    implements JobSpec {

  /**
   * What must hold before the table is published.
   *
   * @param unique columns that together tell the rows apart
   * @param noRows queries that must return nothing; in them the job's own name is the new table
   */
  public record Checks(
      List<String> unique, List<String> notNull, long minRows, List<SqlFile> noRows) {
    public static final Checks NONE = new Checks(List.of(), List.of(), 0, List.of());
  }

  /** What the stable name is. */
  public enum Publish {
    VIEW,
    PARTITION,
    NONE
  }
}
