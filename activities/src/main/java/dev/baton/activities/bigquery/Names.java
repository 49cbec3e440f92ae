package dev.baton.activities.bigquery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.cloud.bigquery.TableId;
import com.google.common.hash.Hashing;
import java.util.Arrays;

/** Baton's names as BigQuery's, and BigQuery's names as SQL. */
public final class Names {
  private Names() {}

  /** The parts with {@code __} between them, and {@code _} for what a name cannot hold. */
  public static String join(String... parts) {
    return Arrays.stream(parts).map(part -> part.replaceAll("\\W", "_")).collect(joining("__"));
  }

  /** As {@code project.dataset.table}. */
  public static String path(TableId table) {
    return table.getProject() + "." + table.getDataset() + "." + table.getTable();
  }

  /** The reverse of {@link #path}. A project's id may itself hold a dot. */
  public static TableId table(String path) {
    int last = path.lastIndexOf('.');
    int first = path.lastIndexOf('.', last - 1);
    return TableId.of(
        path.substring(0, first), path.substring(first + 1, last), path.substring(last + 1));
  }

  /** A column's name or a table's path as an identifier, whatever it holds. */
  public static String quote(String name) {
    return "`" + name.replace("\\", "\\\\").replace("`", "\\`") + "`";
  }

  public static String quote(TableId table) {
    return quote(path(table));
  }

  static String hash(String... parts) {
    var hasher = Hashing.sha256().newHasher();
    for (String part : parts) {
      hasher.putInt(part.length()).putString(part, UTF_8);
    }
    return hasher.hash().toString().substring(0, 12);
  }
}
