package dev.baton.ledger;

import java.util.HashMap;
import java.util.Locale;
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

  /** The table of that name, in lower case. PostgreSQL's default schema may be left out. */
  public @Nullable String table(String name) {
    return tables.getOrDefault(name, tables.get(name.replace(".public.", ".")));
  }

  /** With a table, as {@code project.dataset.table}, that later jobs know by that name. */
  public Output withTable(String name, String path) {
    Map<String, String> all = new HashMap<>(tables);
    all.put(name.toLowerCase(Locale.ROOT), path);
    return new Output(summary, all, rows, bytesBilled);
  }
}
