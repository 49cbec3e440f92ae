package dev.baton.sandbox.bigquery;

import static java.util.stream.Collectors.joining;

import com.google.api.services.bigquery.model.TableFieldSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** BigQuery's column types as DuckDB's, and back. */
final class Columns {
  static final String NUMERIC = "DECIMAL(38,9)";

  /** By the names that BigQuery's API uses. */
  private static final Map<String, String> DUCK_TYPES =
      Map.ofEntries(
          Map.entry("INTEGER", "BIGINT"),
          Map.entry("FLOAT", "DOUBLE"),
          Map.entry("NUMERIC", NUMERIC),
          Map.entry("BOOLEAN", "BOOLEAN"),
          Map.entry("STRING", "VARCHAR"),
          Map.entry("BYTES", "BLOB"),
          Map.entry("DATE", "DATE"),
          Map.entry("TIME", "TIME"),
          Map.entry("DATETIME", "TIMESTAMP"),
          Map.entry("TIMESTAMP", "TIMESTAMP WITH TIME ZONE"),
          Map.entry("JSON", "JSON"));

  private static final Map<String, String> API_NAMES =
      Map.of("INT64", "INTEGER", "FLOAT64", "FLOAT", "BOOL", "BOOLEAN", "DECIMAL", "NUMERIC");

  private Columns() {}

  static boolean isRepeated(TableFieldSchema column) {
    return "REPEATED".equals(column.getMode());
  }

  static String declare(List<TableFieldSchema> columns) {
    return columns.stream()
        .map(column -> Duck.name(column.getName()) + " " + duckType(column))
        .collect(joining(", "));
  }

  static String duckType(TableFieldSchema column) {
    String type =
        column.getFields() == null
            ? duckType(column.getType())
            : "STRUCT(" + declare(column.getFields()) + ")";
    return isRepeated(column) ? type + "[]" : type;
  }

  /** For a type's name in the API or in GoogleSQL. */
  static String duckType(String name) {
    String type = DUCK_TYPES.get(API_NAMES.getOrDefault(name, name));
    if (type == null) {
      throw ApiError.unsupported("the type " + name);
    }
    return type;
  }

  /** The column that holds values of a type as DuckDB prints it. */
  static TableFieldSchema of(String name, String duckType) {
    var column = new TableFieldSchema().setName(name).setMode("NULLABLE");
    String type = duckType;
    if (type.endsWith("[]")) {
      type = type.substring(0, type.length() - 2);
      column.setMode("REPEATED");
    }
    if (type.endsWith("[]")) {
      throw ApiError.invalidQuery("Cannot construct an array of arrays, in column " + name);
    }
    if (type.startsWith("STRUCT(")) {
      return column.setType("RECORD").setFields(fields(type.substring(7, type.length() - 1)));
    }
    String widest =
        type.replaceFirst("^(U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|\"?NULL\"?)$", "BIGINT")
            .replaceFirst("^DECIMAL.*", NUMERIC);
    return column.setType(
        DUCK_TYPES.entrySet().stream()
            .filter(known -> known.getValue().equals(widest))
            .findAny()
            .orElseThrow(() -> ApiError.unsupported("a column of type " + widest))
            .getKey());
  }

  private static List<TableFieldSchema> fields(String declared) {
    List<TableFieldSchema> fields = new ArrayList<>();
    for (List<Token> field : Token.split(Lexer.read(declared), ",")) {
      String type = Token.source(field.subList(1, field.size())).replace(" (", "(");
      fields.add(of(field.get(0).text(), type.replace(" [", "[")));
    }
    return fields;
  }
}
