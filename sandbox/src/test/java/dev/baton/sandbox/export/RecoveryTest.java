package dev.baton.sandbox.export;

import static dev.baton.sandbox.ResultAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.cloud.storage.BlobInfo;
import dev.baton.sandbox.bigquery.ReceivedJob;
import dev.baton.sandbox.spanner.Read;
import dev.baton.sandbox.storage.StorageStandIn;
import io.grpc.Status;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.channels.Channels;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** G5 and G6: a later attempt does only what is left, and nothing is published unchecked. */
class RecoveryTest extends ExportCase {
  private static final int PIECES = 10;

  private StorageStandIn storage;

  @BeforeEach
  void fill() {
    numbers("carts", 30);
    numbers("orders", 300).partitions(PIECES - 1);
    storage = sandbox.standIns().storage();
  }

  @Test
  void startAfterAHaltReadsOnlyTheUnfinishedPartitions() {
    int before = haltHalfway();

    var result = run();

    assertThat(ids(result, "orders")).isEqualTo(upTo(300));
    assertThat(readSince(before, "carts")).isEmpty();
    assertThat(readSince(before, "orders")).hasSize(PIECES / 2);
    assertThat(storage.objects()).isEmpty();
  }

  @Test
  void timeoutEndsStuckReadsAndKeepsFinishedOnes() {
    int before = haltHalfway();
    pipeline("copy: { export: { database: shop }, timeout: 1s, retry: { doublings: 0 } }");
    try (var hold = shop.holdReadsAfter(1)) {
      assertThat(run()).halted("copy").says("ran out of time");
    }
    define("");

    assertThat(ids(run(), "orders")).isEqualTo(upTo(300));
    assertThat(readSince(before, "carts")).isEmpty();
    assertThat(readSince(before, "orders")).hasSize(PIECES / 2);
  }

  @Test
  void redoOfAnOlderDayLeavesTheViewsOnTheNewer() {
    shop.retention(Duration.ofDays(7)).table("carts").upsert(AFTER, 30, "next day");
    assertThat(run()).succeeded();
    sandbox.pass(Duration.ofDays(1));
    assertThat(sandbox.run("nightly", "2027-01-05")).succeeded();

    var result = redo();

    assertThat(ids(result, "carts")).isEqualTo(upTo(30));
    assertThat(result.output("copy").summary()).contains("stay on the newer nightly/2027-01-05");
    assertThat(bigQuery.rows("baton.nightly__shop__carts")).hasSize(31);
  }

  @Test
  void deadTokensRestartOnlyTheUnfinishedTable() {
    int before = haltHalfway();
    shop.expireTokens();

    var result = run();

    assertThat(ids(result, "orders")).isEqualTo(upTo(300));
    assertThat(readSince(before, "carts")).isEmpty();
    assertThat(readSince(before, "orders")).hasSize(PIECES);
  }

  @Test
  void tokensThatDieMidwayNeedNoPerson() {
    var reads = new AtomicInteger();
    shop.beforeRead(
        read -> {
          if (reads.incrementAndGet() == 12) {
            shop.expireTokens();
          }
        });

    var result = run();

    assertThat(ids(result, "orders")).isEqualTo(upTo(300));
    assertThat(ids(result, "carts")).isEqualTo(upTo(30));
  }

  @Test
  void passingErrorCostsOnePartition() {
    var failed = new AtomicBoolean();
    shop.beforeRead(
        read -> {
          if (read.table().equals("orders") && !failed.getAndSet(true)) {
            throw Status.ABORTED.asRuntimeException();
          }
        });

    assertThat(ids(run(), "orders")).isEqualTo(upTo(300));
    assertThat(shop.reads("orders")).hasSize(PIECES + 1);
  }

  @Test
  void changedSpecRereadsOnlyTheTablesItChanges() {
    var fault = bigQuery.faults().failJobs(ReceivedJob::isPublish, "accessDenied");
    assertThat(run()).halted("copy");
    fault.close();
    int before = shop.reads().size();
    define("exclude: [orders.note]");

    var result = run();

    assertThat(columns(result, "orders")).containsExactly("id");
    assertThat(readSince(before, "carts")).isEmpty();
    assertThat(bigQuery.jobs()).filteredOn(ReceivedJob::isLoad).hasSize(3);
  }

  @Test
  void dataBoostSwitchedOnAfterAHaltIsUsed() {
    int before = haltHalfway();
    define("dataBoost: true");

    assertThat(ids(run(), "orders")).isEqualTo(upTo(300));
    assertThat(shop.reads().stream().skip(before).filter(read -> !read.table().equals(Read.SCHEMA)))
        .hasSize(PIECES)
        .allMatch(Read::dataBoost);
  }

  @Test
  void filesDeletedFromTheBucketAreReadAgain() {
    haltHalfway();
    staged(true).forEach(name -> storage.client().delete(StorageStandIn.BUCKET, name));

    var result = run();

    assertThat(ids(result, "orders")).isEqualTo(upTo(300));
    assertThat(ids(result, "carts")).isEqualTo(upTo(30));
  }

  @Test
  void stagedObjectOfAnotherClassIsNotDeserialized() throws IOException {
    haltHalfway();
    for (String name : staged(false)) {
      var upload =
          storage.client().writer(BlobInfo.newBuilder(StorageStandIn.BUCKET, name).build());
      try (var out = new ObjectOutputStream(Channels.newOutputStream(upload))) {
        out.writeObject(new Stranger());
      }
    }

    assertThat(ids(run(), "orders")).isEqualTo(upTo(300));
    assertThat(Stranger.READ).isFalse();
  }

  @Test
  void tableWithTheWrongNumberOfRowsKeepsEveryViewFromMoving() throws IOException {
    var fault = bigQuery.faults().failJobs(ReceivedJob::isLoad, "accessDenied");
    define("include: [carts, single]");
    numbers("single", 1).partitions(0);
    assertThat(run()).halted("copy");
    fault.close();
    var client = storage.client();
    byte[] largest =
        staged(true).stream()
            .map(name -> client.readAllBytes(StorageStandIn.BUCKET, name))
            .max(Comparator.comparingInt(bytes -> bytes.length))
            .orElseThrow();
    for (String name : staged(true)) {
      var upload = client.writer(BlobInfo.newBuilder(StorageStandIn.BUCKET, name).build());
      try (var out = Channels.newOutputStream(upload)) {
        out.write(largest);
      }
    }

    assertThat(run()).halted("copy").says("were read, but", "Nothing was published");
    assertThat(views()).isEmpty();
    assertThat(ids(redo(), "single")).isEqualTo(upTo(1));
  }

  @Test
  void bucketThatRefusesHaltsWithItsNameAndTheDeadline() {
    storage.failUploads(403);

    assertThat(run()).halted("copy").says("bucket sandbox", "until 2027-01-04T02:00");
  }

  @Test
  void morePartitionsThanShardsAreAllRead() {
    shop.table("orders").partitions(250);

    assertThat(ids(run(), "orders")).isEqualTo(upTo(300));
    assertThat(shop.reads("orders")).hasSize(251);
  }

  /** Halts with carts read, and half of orders. Returns the number of reads so far. */
  private int haltHalfway() {
    var served = new AtomicInteger();
    denyReads(read -> read.table().equals("orders") && served.incrementAndGet() > PIECES / 2);
    assertThat(run()).halted("copy");
    assertThat(views()).isEmpty();
    shop.mend();
    return shop.reads().size();
  }

  private List<String> readSince(int before, String table) {
    var reads = shop.reads().stream().skip(before).filter(read -> read.table().equals(table));
    return reads.map(Read::partition).distinct().toList();
  }

  private List<String> staged(boolean rows) {
    var names = storage.objects().stream().filter(name -> name.endsWith(".avro") == rows).toList();
    assertThat(names).isNotEmpty();
    return names;
  }

  private static final class Stranger implements Serializable {
    static final AtomicBoolean READ = new AtomicBoolean();

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      READ.set(true);
      in.defaultReadObject();
    }
  }
}
