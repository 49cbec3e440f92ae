package dev.baton.sandbox.bigquery;

import com.google.api.services.bigquery.model.TableFieldSchema;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericRecord;
import org.jspecify.annotations.Nullable;

/** The column that BigQuery makes of an Avro field, and how its values are read. */
record AvroColumn(
    TableFieldSchema column, List<AvroColumn> fields, Function<Object, Object> reader) {

  /** Without {@code logicalTypes}, dates and timestamps arrive as integers. */
  static AvroColumn of(String name, Schema schema, boolean logicalTypes) {
    String logical = logicalTypes ? schema.getProp("logicalType") : null;
    return switch (schema.getType()) {
      case UNION -> nullable(name, schema, logicalTypes);
      case ARRAY -> array(of(name, schema.getElementType(), logicalTypes));
      case RECORD -> struct(name, schema, logicalTypes);
      case BOOLEAN -> scalar(name, "BOOLEAN", value -> value);
      case FLOAT, DOUBLE -> scalar(name, "FLOAT", value -> ((Number) value).doubleValue());
      case STRING ->
          scalar(
              name, "JSON".equals(schema.getProp("sqlType")) ? "JSON" : "STRING", Object::toString);
      case BYTES ->
          schema.getLogicalType() instanceof LogicalTypes.Decimal decimal
              ? scalar(name, "NUMERIC", value -> numeric(value, decimal.getScale()))
              : scalar(name, "BYTES", AvroColumn::bytes);
      case INT, LONG -> integer(name, logical);
      default -> throw ApiError.invalid("The sandbox does not load Avro's " + schema.getType());
    };
  }

  @Nullable Object read(@Nullable Object value) {
    return value == null ? null : reader.apply(value);
  }

  private static AvroColumn integer(String name, @Nullable String logical) {
    if (logical == null) {
      return scalar(name, "INTEGER", value -> ((Number) value).longValue());
    }
    return switch (logical) {
      case "date" -> scalar(name, "DATE", days -> LocalDate.ofEpochDay((Integer) days));
      case "timestamp-micros" ->
          scalar(
              name,
              "TIMESTAMP",
              micros ->
                  Instant.EPOCH.plus((Long) micros, ChronoUnit.MICROS).atOffset(ZoneOffset.UTC));
      default -> throw ApiError.invalid("The sandbox does not load Avro's " + logical);
    };
  }

  private static AvroColumn scalar(String name, String type, Function<Object, Object> reader) {
    var column = new TableFieldSchema().setName(name).setType(type).setMode("REQUIRED");
    return new AvroColumn(column, List.of(), reader);
  }

  private static AvroColumn nullable(String name, Schema union, boolean logicalTypes) {
    List<Schema> types = union.getTypes().stream().filter(type -> !type.isNullable()).toList();
    Rules.require(types.size() == 1, "The sandbox loads no union but one with null: " + name);
    AvroColumn inner = of(name, types.get(0), logicalTypes);
    if (!Columns.isRepeated(inner.column)) {
      inner.column.setMode("NULLABLE");
    }
    return inner;
  }

  private static AvroColumn array(AvroColumn element) {
    String name = element.column.getName();
    Rules.require(
        !Columns.isRepeated(element.column), "Arrays of arrays cannot be loaded: " + name);
    return new AvroColumn(
        element.column.setMode("REPEATED"),
        List.of(),
        values -> {
          List<@Nullable Object> elements = new ArrayList<>();
          for (Object value : (Iterable<?>) values) {
            Rules.require(value != null, "Array cannot have a null element; in field " + name);
            elements.add(element.read(value));
          }
          return elements;
        });
  }

  private static AvroColumn struct(String name, Schema schema, boolean logicalTypes) {
    List<AvroColumn> fields =
        schema.getFields().stream().map(f -> of(f.name(), f.schema(), logicalTypes)).toList();
    var column = new TableFieldSchema().setName(name).setType("RECORD").setMode("REQUIRED");
    return new AvroColumn(
        column.setFields(fields.stream().map(AvroColumn::column).toList()),
        fields,
        record -> {
          Map<String, @Nullable Object> values = new LinkedHashMap<>();
          for (AvroColumn field : fields) {
            String key = field.column.getName();
            values.put(key, field.read(((GenericRecord) record).get(key)));
          }
          return values;
        });
  }

  private static BigDecimal numeric(Object value, int scale) {
    BigDecimal number =
        new BigDecimal(new BigInteger(bytes(value)), scale).setScale(9, RoundingMode.HALF_UP);
    Rules.require(number.precision() <= 38, "Invalid NUMERIC value: " + number);
    return number;
  }

  private static byte[] bytes(Object value) {
    ByteBuffer buffer = ((ByteBuffer) value).duplicate();
    byte[] bytes = new byte[buffer.remaining()];
    buffer.get(bytes);
    return bytes;
  }
}
