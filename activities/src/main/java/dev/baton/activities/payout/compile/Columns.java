package dev.baton.activities.payout.compile;

import com.google.cloud.bigquery.Field;
import com.google.cloud.bigquery.FieldList;
import dev.baton.definitions.spec.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Finds the columns that a query must give, whatever their case, and notes what is wrong. */
final class Columns {
  /** The types of a key or a payee's id. A whole number stands for its digits. */
  static final List<String> ID = List.of("STRING", "INT64");

  /** What an id must be, as the end of "is not ...". */
  static final String GOOD_ID = "1 to 256 characters without control characters";

  private final FieldList fields;
  private final List<String> names;
  private final List<String> faults = new ArrayList<>();

  Columns(FieldList fields) {
    this.fields = fields;
    this.names = fields.stream().map(field -> field.getName().toLowerCase(Locale.ROOT)).toList();
  }

  /** A condition that is true of an id which is not {@link #GOOD_ID}, and NULL of a NULL. */
  static String badId(String column) {
    return "(LENGTH(CAST(`%1$s` AS STRING)) NOT BETWEEN 1 AND 256 OR REGEXP_CONTAINS(CAST(`%1$s` AS STRING), '[[:cntrl:]]'))"
        .formatted(column);
  }

  /** Its place, or -1. */
  int required(String name, List<String> types) {
    if (!names.contains(name)) {
      faults.add("it has no column " + name);
    }
    return optional(name, types);
  }

  /** Its place, or -1. */
  int optional(String name, List<String> types) {
    int index = names.indexOf(name);
    if (index >= 0 && !types.contains(type(index))) {
      faults.add(
          "%s is %s, and must be %s%s"
              .formatted(name, type(index), String.join(" or ", types), why(name, type(index))));
    }
    return index;
  }

  /** A misspelt optional column would be passed over, and its default used in silence. */
  void refuseMisspellings(List<String> known) {
    List<String> absent = known.stream().filter(name -> !names.contains(name)).toList();
    names.stream()
        .filter(name -> !known.contains(name))
        .forEach(
            name ->
                Names.nearest(name, absent)
                    .ifPresent(
                        meant -> faults.add(name + " looks like a misspelling of " + meant)));
  }

  String type(int index) {
    Field field = fields.get(index);
    String type = field.getType().getStandardType().name();
    return field.getMode() == Field.Mode.REPEATED ? "ARRAY<" + type + ">" : type;
  }

  List<String> faults() {
    return faults.isEmpty()
        ? List.of()
        : List.of(
            faults.stream().collect(Collectors.joining("; ", "", " (its columns are "))
                + String.join(", ", names)
                + ")");
  }

  private static String why(String name, String type) {
    if (name.equals("amount_minor")) {
      return ", since Baton never rounds";
    }
    return type.matches("INT64|FLOAT64|.*NUMERIC") && !name.matches("key|payee|earned_at")
        ? ", since a number has lost its leading zeros (for no value, write CAST(NULL AS STRING))"
        : "";
  }
}
