package dev.baton.activities.export;

import com.google.cloud.spanner.BatchClient;
import com.google.cloud.spanner.BatchTransactionId;
import com.google.cloud.spanner.DecodeMode;
import com.google.cloud.spanner.Options;
import com.google.cloud.spanner.Partition;
import com.google.cloud.spanner.ResultSet;
import com.google.cloud.spanner.Statement;
import dev.baton.definitions.spec.ExportSpec;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.List;
import java.util.function.Supplier;

/**
 * The partitions that go into one file: one, unless the table has more than a load job takes. The
 * client lets only Java serialization carry them to another process.
 */
record Piece(
    Partitioning of,
    int index,
    BatchTransactionId transaction,
    String select,
    List<Partition> partitions)
    implements Serializable {

  private static final ObjectInputFilter EXPECTED =
      ObjectInputFilter.Config.createFilter(
          String.join(
              ";",
              "maxdepth=20",
              "maxarray=10000000",
              Piece.class.getName(),
              Partitioning.class.getName(),
              "com.google.cloud.Timestamp",
              "com.google.cloud.spanner.*",
              "com.google.protobuf.ByteString*",
              "com.google.common.collect.ImmutableMap*",
              "com.google.common.collect.RegularImmutableMap",
              "java.lang.Boolean",
              "java.lang.Enum",
              "java.lang.Object",
              "java.util.ArrayList",
              "java.util.Collections$UnmodifiableMap",
              "java.util.HashMap",
              "java.util.Map$Entry",
              "!*"));

  /** The streams of its rows, which start when first read. A table with no partitions is one. */
  List<Supplier<ResultSet>> streams(BatchClient client, ExportSpec spec) {
    var reader = client.batchReadOnlyTransaction(transaction);
    if (partitions.isEmpty()) {
      var lazy = Options.decodeMode(DecodeMode.LAZY_PER_COL);
      return List.of(
          () -> reader.executeQuery(Statement.of(select), Snapshot.priority(spec), lazy));
    }
    return partitions.stream().<Supplier<ResultSet>>map(p -> () -> reader.execute(p)).toList();
  }

  static void write(List<Piece> pieces, OutputStream out) throws IOException {
    var objects = new ObjectOutputStream(out);
    objects.writeObject(pieces.toArray(Piece[]::new));
    objects.close();
  }

  static List<Piece> read(byte[] bytes) throws IOException, ClassNotFoundException {
    try (var objects = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
      objects.setObjectInputFilter(EXPECTED);
      return List.of((Piece[]) objects.readObject());
    }
  }
}
