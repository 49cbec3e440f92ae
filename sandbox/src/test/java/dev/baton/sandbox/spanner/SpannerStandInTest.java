package dev.baton.sandbox.spanner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.cloud.Timestamp;
import com.google.cloud.spanner.BatchReadOnlyTransaction;
import com.google.cloud.spanner.DatabaseId;
import com.google.cloud.spanner.Partition;
import com.google.cloud.spanner.PartitionOptions;
import com.google.cloud.spanner.Statement;
import com.google.cloud.spanner.TimestampBound;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class SpannerStandInTest {
  private static final Instant NOW = Instant.parse("2027-01-04T01:00:00Z");

  @AutoClose
  private static final SpannerStandIn SPANNER =
      new SpannerStandIn(Clock.fixed(NOW, ZoneOffset.UTC));

  @Test
  void readSeesExactlyTheWritesAtOrBeforeItsTime() {
    String large = "😀x".repeat(300_000);
    SPANNER
        .database("versions")
        .createTable(ago(50), "t", "id INT64", "v STRING(MAX)")
        .upsert(ago(20), 1, "new")
        .upsert(ago(40), 1, "old")
        .upsert(ago(40), 2, large)
        .delete(ago(20), 2);

    assertThat(values("versions", ago(21))).containsExactlyInAnyOrder("old", large);
    assertThat(values("versions", ago(20))).containsExactly("new");
  }

  @Test
  void refusesWhatSpannerRefuses() {
    var database = SPANNER.database("strict");
    database.createTable(ago(50), "t", "id INT64", "v TOKENLIST");
    var transaction = begin("strict", NOW);
    var partition = partitions(transaction, "SELECT t.`id` FROM `t` AS t").get(0);

    assertThatThrownBy(() -> begin("strict", ago(3601))).hasMessageContaining("staleness");
    assertThatThrownBy(() -> values("strict", ago(51))).hasMessageContaining("Table not found");
    assertThatThrownBy(() -> values("strict", NOW)).hasMessageContaining("Unrecognized name");
    assertThatThrownBy(() -> begin("strict", NOW).execute(partition).next())
        .hasMessageContaining("different transaction");
    database.expireTokens();
    assertThatThrownBy(() -> transaction.execute(partition).next())
        .hasMessageContaining("NOT_FOUND");
  }

  private static Instant ago(int seconds) {
    return NOW.minusSeconds(seconds);
  }

  private static BatchReadOnlyTransaction begin(String database, Instant at) {
    return SPANNER
        .client()
        .getBatchClient(DatabaseId.of(SpannerStandIn.path(database)))
        .batchReadOnlyTransaction(
            TimestampBound.ofReadTimestamp(Timestamp.parseTimestamp(at.toString())));
  }

  private static List<Partition> partitions(BatchReadOnlyTransaction transaction, String sql) {
    return transaction.partitionQuery(PartitionOptions.getDefaultInstance(), Statement.of(sql));
  }

  private static List<String> values(String database, Instant at) {
    var values = new ArrayList<String>();
    var transaction = begin(database, at);
    for (var partition : partitions(transaction, "SELECT t.`v` FROM `t` AS t")) {
      try (var rows = transaction.execute(partition)) {
        while (rows.next()) {
          values.add(rows.getString(0));
        }
      }
    }
    return values;
  }
}
