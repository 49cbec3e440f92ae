package dev.baton.ledger;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a finished job leaves for the jobs after it and for people. It holds no row of data.
 *
 * @param summary one short line, such as "3 tables, 1,204 rows"
 * @param tables each table it built as {@code project.dataset.table}, by the name that templates
 *     use for it, in lower case
 */
public record Output(
    String summary, Map<String, String> tables, @Nullable Long rows, @Nullable Long bytesBilled) {
  public Output {
    tables = Map.copyOf(tables);
  }

  public static Output of(String summary) {
    return new Output(summary, Map.of(), null, null);
  }
}
