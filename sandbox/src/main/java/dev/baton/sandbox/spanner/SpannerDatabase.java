package dev.baton.sandbox.spanner;

import com.google.cloud.spanner.Dialect;
import io.grpc.Status;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One database of the stand-in: its tables, its faults, and the reads that it was asked for. */
public final class SpannerDatabase {
  final Dialect dialect;
  final List<SpannerTable> tables = new CopyOnWriteArrayList<>();

  /** Transactions, and so tokens, from an earlier era are dead. */
  final AtomicInteger era = new AtomicInteger();

  volatile Duration retention = Duration.ofHours(1);
  volatile @Nullable Status adminFault;

  private final Clock clock;
  private final Queue<Read> reads = new ConcurrentLinkedQueue<>();
  private final List<Consumer<Read>> faults = new CopyOnWriteArrayList<>();

  SpannerDatabase(Dialect dialect, Clock clock) {
    this.dialect = dialect;
    this.clock = clock;
  }

  /** Sets how far behind the clock a read may be. As in Spanner, it is one hour unless set. */
  public SpannerDatabase retention(Duration period) {
    retention = period;
    return this;
  }

  /**
   * Creates {@code table} or {@code schema.table}.
   *
   * @param columns such as {@code "id INT64"} or {@code "tags text[]"}; the first is the key
   */
  public SpannerTable createTable(Instant at, String name, String... columns) {
    var table = new SpannerTable(name, dialect == Dialect.POSTGRESQL);
    for (String column : columns) {
      table.addColumn(at, column);
    }
    tables.add(table);
    return table;
  }

  /** The table last created under that name. */
  public SpannerTable table(String name) {
    return tables.stream()
        .filter(table -> table.name().equals(name))
        .reduce((earlier, later) -> later)
        .orElseThrow(() -> new IllegalArgumentException("No table is named " + name + "."));
  }

  /** Every read so far, whether or not it succeeded. */
  public List<Read> reads() {
    return List.copyOf(reads);
  }

  public List<Read> reads(String table) {
    return reads.stream().filter(read -> read.table().equals(table)).toList();
  }

  /** Runs before each partition is served. It may block, or throw a StatusRuntimeException. */
  public void beforeRead(Consumer<Read> fault) {
    faults.add(fault);
  }

  /** Refuses every partition in a way that no retry mends, until {@link #mend}. */
  public void failReads() {
    failReads(Status.PERMISSION_DENIED.withDescription("Caller may not read this database."));
  }

  public void failReads(Status status) {
    beforeRead(
        read -> {
          throw status.asRuntimeException();
        });
  }

  /** Refuses to describe the database, until {@link #mend}. */
  public void failGetDatabase(Status status) {
    adminFault = status;
  }

  /** Serves this many more partitions, and keeps the later ones waiting. */
  public Hold holdReadsAfter(int partitions) {
    var hold = new Hold(partitions);
    beforeRead(read -> hold.pass());
    return hold;
  }

  /** Kills every partition token given out so far. */
  public void expireTokens() {
    era.incrementAndGet();
  }

  /** Removes the faults. A read that is being held waits until its {@link Hold} is closed. */
  public void mend() {
    faults.clear();
    adminFault = null;
  }

  void received(Read read) {
    reads.add(read);
    if (!read.table().equals(Read.SCHEMA)) {
      faults.forEach(fault -> fault.accept(read));
    }
  }

  Instant now() {
    return clock.instant();
  }

  Instant earliest() {
    return now().minus(retention);
  }

  void requireReadable(Instant at) {
    if (at.isBefore(earliest())) {
      String message =
          "Read-only transaction timestamp %s has exceeded the maximum timestamp staleness";
      throw Status.FAILED_PRECONDITION.withDescription(message.formatted(at)).asRuntimeException();
    }
    if (at.isAfter(now().plus(Duration.ofHours(1)))) {
      throw Status.DEADLINE_EXCEEDED
          .withDescription("Read timestamp " + at + " is too far in the future")
          .asRuntimeException();
    }
  }
}
