package dev.baton.definitions.spec;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Builds a table from a query, checks it and publishes it. */
public record SqlSpec(
    @Key(value = "The file with the query, relative to this one.", required = true) SqlFile file,
    @Key(value = "What must hold before the table is published.", byDefault = "{}") Checks checks,
    @Key(value = "What the stable name is.", byDefault = "view") Publish publish,
    @Key(value = "The stable name. By default <pipeline>__<job>.", form = Form.TABLE)
        @Nullable String publishAs,
    @Key(value = "The cap for each query. By default the worker's setting.", form = Form.BYTES)
        @Nullable Long maxBytesBilled)
    implements JobSpec {

  /** What must hold before the table is published. */
  public record Checks(
      @Key(value = "Columns that together tell the rows apart.", form = Form.COLUMN)
          List<String> unique,
      @Key(value = "Columns that are never NULL.", form = Form.COLUMN) List<String> notNull,
      @Key(value = "The fewest rows that the table may have.", byDefault = "0") long minRows,
      @Key("Files with queries that must return nothing. In them the job's name is its new table.")
          List<SqlFile> noRows) {
    public static final Checks NONE = new Checks(List.of(), List.of(), 0, List.of());
  }

  /** What the stable name is. */
  public enum Publish {
    VIEW,
    PARTITION,
    NONE
  }

  @Override
  public boolean buildsTable() {
    return true;
  }

  @Override
  public boolean readsOwnTable(String path) {
    return path.equals("sql.checks.noRows");
  }

  @Override
  public Optional<String> stableName(String pipeline, String job) {
    if (publish == Publish.NONE) {
      return Optional.empty();
    }
    return Optional.of(publishAs != null ? publishAs : (pipeline + "__" + job).replace('-', '_'));
  }

  @Override
  public void check(Review review) {
    if (publish == Publish.NONE && publishAs != null) {
      review.fault("has no effect with publish: none. Remove one of them.", "publishAs");
    }
  }
}
