package dev.baton.sandbox.sql;

import static dev.baton.sandbox.ResultAssert.assertThat;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.cloud.bigquery.TableId;
import dev.baton.activities.bigquery.Names;
import dev.baton.activities.bigquery.Warehouse;
import dev.baton.activities.bigquery.WarehouseSettings;
import dev.baton.ledger.Claim;
import dev.baton.sandbox.Sandbox;
import dev.baton.sandbox.SandboxExtension;
import dev.baton.workflows.RunId;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SandboxExtension.class)
class NamesTest {
  @Test
  void whatDiffersGetsAnotherTableEvenIfItIsSpeltAlike(Sandbox sandbox) {
    Warehouse warehouse = sandbox.worker().getBean(Warehouse.class);
    Claim claim = claim("p/2027-01-04T13:22:05.123+01:00", "a-b", 1);

    List<TableId> tables =
        List.of(
            warehouse.runTable(claim, "sql"),
            warehouse.runTable(claim, "mended"),
            warehouse.runTable(claim, "sql", "x", "y"),
            warehouse.runTable(claim, "sql", "x__y"),
            warehouse.runTable(claim, "sql", "x".repeat(2000)),
            warehouse.runTable(claim("p/2027-01-04T13:22:05.123+01:00", "a-b", 2), "sql"),
            warehouse.runTable(claim("p/2027-01-04T13:22:05.123+01:00", "a_b", 1), "sql"),
            warehouse.runTable(claim("p/2027-01-04T13:22:05.123-01:00", "a-b", 1), "sql"));

    assertThat(tables).doesNotHaveDuplicates().allMatch(t -> t.getTable().matches("\\w{1,1024}"));
    assertThat(tables.get(0).getTable()).startsWith("p__20270104T132205_123_0100__a_b__g1_");
  }

  @Test
  void aPathWithADomainScopedProjectReadsBack() {
    TableId table = TableId.of("example.com:data", "runs", "t");

    assertThat(Names.table(Names.path(table))).isEqualTo(table);
  }

  @Test
  void noTagCanFailAJob(Sandbox sandbox) {
    String tags =
        IntStream.range(0, 31)
            .mapToObj(i -> "T." + i + ": 'İ 日本語 😀 " + "x".repeat(70) + "'")
            .collect(joining(", ", ", tags: { baton_job: other, ", " }"));
    var nightly = new Nightly(sandbox).define(Nightly.DAY, "", tags);

    assertThat(nightly.run(Nightly.MONDAY)).succeeded();
    assertThat(nightly.received(Nightly.BUILD).get(0).labels())
        .containsEntry("baton_job", "totals")
        .hasSize(34);
  }

  @Test
  void badSettingsSayWhatToSet() {
    assertThatThrownBy(() -> new WarehouseSettings("p", null, null, null, null))
        .hasMessageContaining("Set baton.bigquery.location");
    assertThatThrownBy(() -> new WarehouseSettings("p", "US", "p.runs", null, null))
        .hasMessageContaining("Set baton.bigquery.run-dataset");
    assertThatThrownBy(() -> new WarehouseSettings("p", "US", null, null, 0L))
        .hasMessageContaining("Set baton.bigquery.max-bytes-billed");
  }

  private static Claim claim(String run, String job, int generation) {
    return new Claim(RunId.parse(run), job, generation, 1);
  }
}
