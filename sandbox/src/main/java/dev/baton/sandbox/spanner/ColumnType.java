package dev.baton.sandbox.spanner;

import com.google.protobuf.ListValue;
import com.google.protobuf.NullValue;
import com.google.protobuf.Value;
import com.google.spanner.v1.Type;
import com.google.spanner.v1.TypeAnnotationCode;
import com.google.spanner.v1.TypeCode;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Spanner's types as DDL spells them in either dialect, and their values on the wire. */
final class ColumnType {
  private static final Value NULL = Value.newBuilder().setNullValue(NullValue.NULL_VALUE).build();

  private ColumnType() {}

  static Type parse(String ddl, boolean postgres) {
    String text = ddl.replaceAll("\\(.*?\\)", "").strip().toUpperCase(Locale.ROOT);
    var type = Type.newBuilder();
    if (text.startsWith("ARRAY<") || text.endsWith("[]")) {
      String element = text.replaceAll("^ARRAY<(.*)>$|^(.*)\\[]$", "$1$2");
      return type.setCode(TypeCode.ARRAY).setArrayElementType(parse(element, postgres)).build();
    }
    type.setCode(
        switch (text.replaceAll("<.*>", "")) {
          case "BOOL", "BOOLEAN" -> TypeCode.BOOL;
          case "INT64", "BIGINT" -> TypeCode.INT64;
          case "FLOAT64", "FLOAT8", "DOUBLE PRECISION" -> TypeCode.FLOAT64;
          case "FLOAT32", "FLOAT4", "REAL" -> TypeCode.FLOAT32;
          case "NUMERIC" -> TypeCode.NUMERIC;
          case "STRING", "TEXT", "VARCHAR", "CHARACTER VARYING" -> TypeCode.STRING;
          case "BYTES", "BYTEA" -> TypeCode.BYTES;
          case "DATE" -> TypeCode.DATE;
          case "TIMESTAMP", "TIMESTAMPTZ", "TIMESTAMP WITH TIME ZONE" -> TypeCode.TIMESTAMP;
          case "JSON", "JSONB" -> TypeCode.JSON;
          case "UUID" -> TypeCode.UUID;
          case "PROTO" -> TypeCode.PROTO;
          case "ENUM" -> TypeCode.ENUM;
          case "INTERVAL" -> TypeCode.INTERVAL;
          case "TOKENLIST", "SPANNER.TOKENLIST" -> TypeCode.TYPE_CODE_UNSPECIFIED;
          default ->
              throw new IllegalArgumentException(
                  ddl + " is not a Spanner type such as INT64, STRING(MAX) or ARRAY<DATE>.");
        });
    if (postgres && type.getCode() == TypeCode.NUMERIC) {
      type.setTypeAnnotation(TypeAnnotationCode.PG_NUMERIC);
    } else if (postgres && type.getCode() == TypeCode.JSON) {
      type.setTypeAnnotation(TypeAnnotationCode.PG_JSONB);
    }
    return type.build();
  }

  /** Takes the usual Java value for the type, or its text. A protobuf Value is sent unchecked. */
  static Value wire(Type type, @Nullable Object value) {
    if (value == null) {
      return NULL;
    }
    if (value instanceof Value raw) {
      return raw;
    }
    String text = value instanceof byte[] b ? Base64.getEncoder().encodeToString(b) : "" + value;
    return switch (type.getCode()) {
      case ARRAY -> list(type.getArrayElementType(), value);
      case BOOL -> bool(text);
      case FLOAT64 -> number(Double.parseDouble(text));
      case FLOAT32 -> number(Float.parseFloat(text));
      case INT64, ENUM -> string(Long.parseLong(text));
      case DATE -> string(LocalDate.parse(text));
      case TIMESTAMP -> string(Instant.parse(text));
      case UUID -> string(UUID.fromString(text));
      case BYTES, PROTO ->
          string(Base64.getEncoder().encodeToString(Base64.getDecoder().decode(text)));
      case NUMERIC ->
          string(
              type.getTypeAnnotation() == TypeAnnotationCode.PG_NUMERIC
                  ? text
                  : new BigDecimal(text).setScale(9).stripTrailingZeros());
      default -> string(text);
    };
  }

  static Value string(Object value) {
    return Value.newBuilder().setStringValue(value.toString()).build();
  }

  private static Value list(Type element, Object value) {
    if (!(value instanceof List<?> elements)) {
      throw new IllegalArgumentException("An array takes a List.");
    }
    var list = ListValue.newBuilder();
    elements.forEach(each -> list.addValues(wire(element, each)));
    return Value.newBuilder().setListValue(list).build();
  }

  private static Value bool(String text) {
    if (!text.matches("(?i)true|false")) {
      throw new IllegalArgumentException("A BOOL is true or false.");
    }
    return Value.newBuilder().setBoolValue(Boolean.parseBoolean(text)).build();
  }

  private static Value number(double value) {
    return Double.isFinite(value)
        ? Value.newBuilder().setNumberValue(value).build()
        : string(value);
  }
}
