package dev.baton.activities.export;

import com.google.protobuf.Value;
import com.google.spanner.v1.Type;
import com.google.spanner.v1.TypeAnnotationCode;
import com.google.spanner.v1.TypeCode;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.util.Base64;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.io.Encoder;

/** How the values of one Spanner type go from their wire form straight to Avro's binary form. */
enum Cell {
  BOOL(Schema.create(Schema.Type.BOOLEAN)),
  INT64(Schema.create(Schema.Type.LONG)),
  FLOAT64(Schema.create(Schema.Type.DOUBLE)),
  FLOAT32(Schema.create(Schema.Type.DOUBLE)),
  NUMERIC(logical(LogicalTypes.decimal(38, 9), Schema.Type.BYTES)),
  TEXT(Schema.create(Schema.Type.STRING)),
  BYTES(Schema.create(Schema.Type.BYTES)),
  DATE(logical(LogicalTypes.date(), Schema.Type.INT)),
  TIMESTAMP(logical(LogicalTypes.timestampMicros(), Schema.Type.LONG));

  /** A value or a type that BigQuery cannot take as it is. The message never holds the value. */
  static final class Inexact extends RuntimeException {
    Inexact(String reason) {
      super(reason);
    }
  }

  @SuppressWarnings("ImmutableEnumChecker") // Nothing changes a schema once it is made.
  private final Schema schema;

  Cell(Schema schema) {
    this.schema = schema;
  }

  /** The cell of a column of that type, or of its elements if it is an array. */
  static Cell of(Type column) {
    Type type = column.getCode() == TypeCode.ARRAY ? column.getArrayElementType() : column;
    return switch (type.getCode()) {
      case BOOL -> BOOL;
      case INT64, ENUM -> INT64;
      case FLOAT64 -> FLOAT64;
      case FLOAT32 -> FLOAT32;
      // PostgreSQL's numeric is far wider than BIGNUMERIC, and has NaN.
      case NUMERIC -> type.getTypeAnnotation() == TypeAnnotationCode.PG_NUMERIC ? TEXT : NUMERIC;
      // BigQuery's JSON type may round wide numbers, and text cannot.
      case STRING, JSON, UUID -> TEXT;
      case BYTES, PROTO -> BYTES;
      case DATE -> DATE;
      case TIMESTAMP -> TIMESTAMP;
      default -> throw new Inexact("has the type " + type.getCode() + ", which Baton cannot copy");
    };
  }

  Schema schema(boolean array) {
    return array
        ? Schema.createArray(schema)
        : Schema.createUnion(Schema.create(Schema.Type.NULL), schema);
  }

  void writeNullable(Value value, Encoder out) throws IOException {
    if (value.hasNullValue()) {
      out.writeIndex(0);
    } else {
      out.writeIndex(1);
      write(value, out);
    }
  }

  /** A NULL array is written as an empty one, which is all that BigQuery can store. */
  void writeArray(Value value, Encoder out) throws IOException {
    require(value.hasListValue() || value.hasNullValue());
    var elements = value.getListValue().getValuesList();
    out.writeArrayStart();
    out.setItemCount(elements.size());
    for (Value element : elements) {
      if (element.hasNullValue()) {
        throw new Inexact("has an array with a NULL element, which BigQuery cannot store");
      }
      out.startItem();
      write(element, out);
    }
    out.writeArrayEnd();
  }

  private void write(Value value, Encoder out) throws IOException {
    switch (this) {
      case BOOL -> {
        require(value.hasBoolValue());
        out.writeBoolean(value.getBoolValue());
      }
      case INT64 -> out.writeLong(Long.parseLong(text(value)));
      case FLOAT64 -> out.writeDouble(number(value));
      case FLOAT32 -> out.writeDouble((float) number(value));
      case NUMERIC -> out.writeBytes(unscaled(text(value)));
      case TEXT -> out.writeString(text(value));
      case BYTES -> out.writeBytes(Base64.getDecoder().decode(text(value)));
      case DATE -> {
        require(text(value).length() == 10);
        out.writeInt((int) day(text(value)));
      }
      case TIMESTAMP -> out.writeLong(micros(text(value)));
    }
  }

  private static String text(Value value) {
    require(value.hasStringValue());
    return value.getStringValue();
  }

  /** NaN and the infinities come as text. */
  private static double number(Value value) {
    return value.hasNumberValue() ? value.getNumberValue() : Double.parseDouble(text(value));
  }

  private static byte[] unscaled(String text) {
    var number = new BigDecimal(text).setScale(9, RoundingMode.UNNECESSARY);
    require(number.precision() <= 38);
    return number.unscaledValue().toByteArray();
  }

  // Spanner's dates and times have fixed places. Reading them so is many times faster than
  // java.time's parsers, which would cost more than all the rest of a row.
  private static long day(String text) {
    require(text.charAt(4) == '-' && text.charAt(7) == '-');
    return LocalDate.of(digits(text, 0, 4), digits(text, 5, 7), digits(text, 8, 10)).toEpochDay();
  }

  private static long micros(String text) {
    int zone = text.length() - 1;
    require(text.charAt(10) == 'T' && text.charAt(zone) == 'Z');
    require(zone == 19 || text.charAt(19) == '.');
    long minutes = (day(text) * 24 + digits(text, 11, 13)) * 60 + digits(text, 14, 16);
    long micros = minutes * 60 + digits(text, 17, 19);
    for (int place = 20; place < 26; place++) {
      micros = micros * 10 + (place < zone ? digits(text, place, place + 1) : 0);
    }
    return micros;
  }

  private static int digits(String text, int from, int to) {
    int number = 0;
    for (int place = from; place < to; place++) {
      int digit = text.charAt(place) - '0';
      require(digit >= 0 && digit <= 9);
      number = number * 10 + digit;
    }
    return number;
  }

  private static void require(boolean wellFormed) {
    if (!wellFormed) {
      throw new IllegalArgumentException();
    }
  }

  private static Schema logical(LogicalType logical, Schema.Type stored) {
    return logical.addToSchema(Schema.create(stored));
  }
}
