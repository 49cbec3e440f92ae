package dev.baton.activities.export;

import com.google.cloud.spanner.ProtobufResultSet;
import com.google.common.io.CountingOutputStream;
import com.google.protobuf.Value;
import com.google.spanner.v1.StructType;
import com.google.spanner.v1.TypeCode;
import dev.baton.activities.job.JobFailure;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.io.DatumWriter;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;

/**
 * Streams a table's rows into an Avro file, holding one block at a time. It is not AutoCloseable,
 * because closing finishes the upload, and a file that failed must stay unfinished.
 */
final class AvroFile {
  private static final int BLOCK_BYTES = 128 * 1024;

  /** BigQuery refuses a block over 16 MB, and a row cannot span two. */
  private static final int MAX_ROW_BYTES = 15_000_000;

  private final String table;
  private final StructType rowType;
  private final Cell[] cells;
  private final boolean[] arrays;
  private final DataFileWriter<ProtobufResultSet> file = new DataFileWriter<>(new RowWriter());
  private CountingOutputStream encoded = new CountingOutputStream(OutputStream.nullOutputStream());

  AvroFile(String table, StructType rowType, OutputStream out) throws IOException {
    this.table = table;
    this.rowType = rowType;
    cells = new Cell[rowType.getFieldsCount()];
    arrays = new boolean[cells.length];
    var fields = new ArrayList<Schema.Field>();
    for (int i = 0; i < cells.length; i++) {
      var column = rowType.getFields(i);
      try {
        cells[i] = Cell.of(column.getType());
      } catch (Cell.Inexact e) {
        throw halt(i, e);
      }
      arrays[i] = column.getType().getCode() == TypeCode.ARRAY;
      fields.add(
          new Schema.Field(TargetNames.column(column.getName()), cells[i].schema(arrays[i])));
    }
    file.setCodec(CodecFactory.snappyCodec())
        .setSyncInterval(BLOCK_BYTES)
        .setEncoder(
            block -> {
              encoded = new CountingOutputStream(block);
              return EncoderFactory.get().binaryEncoder(encoded, null);
            })
        .create(Schema.createRecord("Row", null, null, false, fields), out);
  }

  /** Adds the current row, which must have been read lazily and not touched. */
  void append(ProtobufResultSet row) throws IOException {
    try {
      file.append(row);
    } catch (DataFileWriter.AppendWriteException e) {
      throw e.getCause() instanceof JobFailure failure ? failure : e;
    }
  }

  void finish() throws IOException {
    file.close();
  }

  private JobFailure halt(int column, RuntimeException cause) {
    // A parser's own message would quote the value.
    String reason =
        cause instanceof Cell.Inexact
            ? cause.getMessage()
            : "has a value that BigQuery cannot take exactly";
    return JobFailure.halt(
        "Column %s of table %s %s. Exclude %s.%s to export the rest."
            .formatted(name(column), table, reason, table, name(column)));
  }

  private String name(int column) {
    return rowType.getFields(column).getName();
  }

  private final class RowWriter implements DatumWriter<ProtobufResultSet> {
    @Override
    public void setSchema(Schema schema) {}

    @Override
    public void write(ProtobufResultSet row, Encoder out) throws IOException {
      long limit = encoded.getCount() + MAX_ROW_BYTES;
      for (int i = 0; i < cells.length; i++) {
        Value value = row.getProtobufValue(i);
        try {
          if (arrays[i]) {
            cells[i].writeArray(value, out);
          } else {
            cells[i].writeNullable(value, out);
          }
        } catch (RuntimeException e) {
          throw halt(i, e);
        }
        if (encoded.getCount() > limit) {
          throw halt(widest(row), new Cell.Inexact("is the widest in a row of over 15 MB"));
        }
      }
    }

    private int widest(ProtobufResultSet row) {
      return IntStream.range(0, cells.length)
          .boxed()
          .max(Comparator.comparingInt(i -> row.getProtobufValue(i).getSerializedSize()))
          .orElseThrow();
    }
  }
}
