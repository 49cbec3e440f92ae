package dev.baton.activities.export;

import dev.baton.activities.job.JobFailure;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Spanner's names as Avro and BigQuery take them. */
final class TargetNames {
  private static final Pattern REFUSED_START =
      Pattern.compile(
          "(?i)\\d|_TABLE_|_FILE_|_PARTITION|_ROW_TIMESTAMP|__ROOT__|_COLIDENTIFIER"
              + "|_CHANGE_(SEQUENCE_NUMBER|TYPE|TIMESTAMP)");

  private TargetNames() {}

  static String column(String name) {
    String plain = name.replaceAll("\\W", "_");
    return REFUSED_START.matcher(plain).lookingAt() ? "c_" + plain : plain;
  }

  /** {@code a.b} becomes {@code a__b}. */
  static String table(String name) {
    return name.replace(".", "__").replaceAll("\\W", "_").toLowerCase(Locale.ROOT);
  }

  /** Halts if two tables, or two columns of a table, would share a name. */
  static void requireDistinct(List<SourceTable> tables) {
    requireDistinct("", tables.stream().map(SourceTable::name).toList(), TargetNames::table);
    tables.forEach(t -> requireDistinct(t.name() + ".", t.columns(), TargetNames::column));
  }

  private static void requireDistinct(
      String owner, List<String> names, UnaryOperator<String> target) {
    var taken = new HashMap<String, String>();
    for (String name : names) {
      String other = taken.put(target.apply(name).toLowerCase(Locale.ROOT), name);
      if (other != null) {
        throw JobFailure.halt(
            "%s%s and %s%s would both be named %s in BigQuery. Exclude one of them."
                .formatted(owner, other, owner, name, target.apply(name)));
      }
    }
  }
}
