package dev.baton.sandbox.bigquery;

import com.google.api.services.bigquery.model.TableFieldSchema;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** BigQuery's rules for names. */
final class Rules {
  private static final String LETTER = "\\p{Ll}\\p{Lo}";

  private Rules() {}

  static void project(String project) {
    if (!BigQueryStandIn.PROJECT.equals(project)) {
      throw ApiError.notFound(
          "Project " + project + "; the sandbox has only " + BigQueryStandIn.PROJECT);
    }
  }

  static void jobId(String id) {
    require(id.matches("[\\w-]{1,1024}"), "Invalid job ID \"" + id + "\"");
  }

  static void tableId(String id) {
    require(!id.contains("$"), "The sandbox takes no partition decorator: " + id);
    require(id.matches("[\\p{L}\\p{M}\\p{N}_ -]{1,1024}"), "Invalid table ID \"" + id + "\"");
  }

  static void labels(@Nullable Map<String, String> labels) {
    if (labels == null) {
      return;
    }
    require(labels.size() <= 64, "More than 64 labels");
    labels.forEach(
        (key, value) -> {
          require(
              key.matches("[" + LETTER + "][" + LETTER + "\\p{N}_-]{0,62}"),
              "Label key \"" + key + "\" is invalid");
          require(
              value.matches("[" + LETTER + "\\p{N}_-]{0,63}"),
              "Label value \"" + value + "\" is invalid");
        });
  }

  static void columns(List<TableFieldSchema> columns) {
    Set<String> seen = new HashSet<>();
    for (TableFieldSchema column : columns) {
      String name = column.getName();
      require(
          name.matches("(?i)(?!_TABLE_|_FILE_|_PARTITION)[\\p{L}\\p{N}_ &%=+:'<>#|-]{1,300}"),
          "Invalid field name \"" + name + "\"");
      require(
          seen.add(name.toLowerCase(Locale.ROOT)),
          "Duplicate column names in the result are not supported. Found duplicate(s): " + name);
    }
  }

  static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw ApiError.invalid(otherwise);
    }
  }
}
