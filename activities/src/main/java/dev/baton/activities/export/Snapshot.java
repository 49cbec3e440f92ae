package dev.baton.activities.export;

import com.google.cloud.Timestamp;
import com.google.cloud.spanner.BatchReadOnlyTransaction;
import com.google.cloud.spanner.DecodeMode;
import com.google.cloud.spanner.Options;
import com.google.cloud.spanner.Options.RpcPriority;
import com.google.cloud.spanner.Partition;
import com.google.cloud.spanner.PartitionOptions;
import com.google.cloud.spanner.SpannerException;
import com.google.cloud.spanner.Statement;
import com.google.cloud.spanner.TimestampBound;
import com.google.common.collect.Lists;
import dev.baton.definitions.spec.ExportSpec;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** A database at one instant: the transaction in which its schema is read and its tables split. */
final class Snapshot implements AutoCloseable {
  /** The most files that one load job takes. */
  private static final int MAX_FILES = 10_000;

  private final String id = Digest.of(UUID.randomUUID());
  private final ExportSpec spec;
  private final String path;
  private final BatchReadOnlyTransaction transaction;

  Snapshot(Sources sources, ExportSpec spec, Instant asOf) {
    this.spec = spec;
    path = sources.path(spec.database());
    var time = Timestamp.ofTimeSecondsAndNanos(asOf.getEpochSecond(), asOf.getNano());
    try {
      transaction =
          sources
              .client(spec.database())
              .batchReadOnlyTransaction(TimestampBound.ofReadTimestamp(time));
    } catch (SpannerException e) {
      throw SpannerErrors.whilePlanning(spec.database(), e);
    }
  }

  /** The tables and columns that the spec asks for. */
  List<SourceTable> tables() {
    try (var rows = transaction.executeQuery(Catalog.QUERY, priority(spec))) {
      var tables = Selection.of(spec, Catalog.read(rows));
      TargetNames.requireDistinct(tables);
      return tables;
    } catch (SpannerException e) {
      throw SpannerErrors.whilePlanning("the schema of " + spec.database(), e);
    }
  }

  /** Changes if the table's rows or columns could. */
  String digest(SourceTable table) {
    return Digest.of(path, table.select());
  }

  /** Splits a table into at least one piece. */
  List<Piece> pieces(SourceTable table) {
    List<Partition> partitions;
    try {
      partitions =
          transaction.partitionQuery(
              PartitionOptions.getDefaultInstance(),
              Statement.of(table.select()),
              priority(spec),
              Options.dataBoostEnabled(spec.dataBoost()),
              Options.decodeMode(DecodeMode.LAZY_PER_COL));
    } catch (SpannerException e) {
      throw SpannerErrors.whilePlanning(table.name(), e);
    }
    List<List<Partition>> groups =
        partitions.isEmpty()
            ? List.of(List.of())
            : Lists.partition(partitions, (partitions.size() - 1) / MAX_FILES + 1);
    var whole = new Partitioning(table.name(), digest(table), id, groups.size());
    var transactionId = transaction.getBatchTransactionId();
    String select = table.select();
    var pieces = new ArrayList<Piece>();
    for (var group : groups) {
      pieces.add(new Piece(whole, pieces.size(), transactionId, select, new ArrayList<>(group)));
    }
    return pieces;
  }

  static Options.QueryOption priority(ExportSpec spec) {
    return Options.priority(RpcPriority.valueOf(spec.priority().name()));
  }

  /** Leaves the tokens alive. {@code cleanup()} would try to delete the shared session. */
  @Override
  public void close() {
    transaction.close();
  }
}
