package dev.baton.sandbox.csv;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.definitions.spec.Names;
import dev.baton.workflows.Refusal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A column of a CSV file, whose heading is {@code name} or {@code name:TYPE}. */
record CsvColumn(String name, CsvType type, boolean array) {
  private static final List<String> TYPES =
      Arrays.stream(CsvType.values()).map(CsvType::name).toList();

  /** The values are those that are not empty. {@code where} is the file and line, for errors. */
  static CsvColumn of(String heading, List<String> values, String where) {
    int colon = heading.lastIndexOf(':');
    String name = (colon < 0 ? heading : heading.substring(0, colon)).strip();
    if (!name.matches("[^`\\\\\\p{Cntrl}]{1,128}")) {
      throw new Refusal(
          where
              + ": a column has no name, or one with a backtick, a backslash, a line break or over"
              + " 128 characters. The first line must name every column.");
    }
    if (colon < 0) {
      return new CsvColumn(name, CsvType.infer(values), false);
    }
    String written = heading.substring(colon + 1).strip();
    String declared = written.toUpperCase(Locale.ROOT).replaceAll("\\((MAX|\\d+)\\)", "");
    String element = declared.replaceFirst("^ARRAY<(.*)>$", "$1");
    if (!TYPES.contains(element)) {
      throw new Refusal(
          "%s: the column %s has the type %s. Use one of %s, or ARRAY<TYPE>."
              .formatted(where, name, Names.quote(written), String.join(", ", TYPES)));
    }
    return new CsvColumn(name, CsvType.valueOf(element), !element.equals(declared));
  }

  String typeName() {
    return array ? "ARRAY<" + type + ">" : type.name();
  }

  /** An empty cell is NULL. In a STRING column, {@code ""} in quotes is the empty string. */
  @Nullable Object read(@Nullable String cell, String where) {
    if (cell == null || (cell.isBlank() && (array || type != CsvType.STRING))) {
      return null;
    }
    if (!array) {
      return type.read(cell).orElseThrow(() -> mismatch(where));
    }
    JsonNode list = CsvType.json(cell);
    if (!list.isArray()) {
      throw mismatch(where);
    }
    List<@Nullable Object> elements = new ArrayList<>();
    for (JsonNode element : list) {
      boolean plain = element.isValueNode() && type != CsvType.JSON;
      String text = plain ? element.asText() : element.toString();
      elements.add(element.isNull() ? null : type.read(text).orElseThrow(() -> mismatch(where)));
    }
    return elements;
  }

  private Refusal mismatch(String where) {
    return new Refusal(
        "%s: %s is %s, so it must be %s%s. Mend the value, or declare %s:STRING."
            .formatted(
                where,
                name,
                typeName(),
                array ? "a JSON list in which each item is " : "",
                type.expected,
                name));
  }
}
