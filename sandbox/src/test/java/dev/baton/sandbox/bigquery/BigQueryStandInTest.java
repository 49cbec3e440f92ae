package dev.baton.sandbox.bigquery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.cloud.bigquery.BigQuery;
import com.google.cloud.bigquery.BigQueryError;
import com.google.cloud.bigquery.FormatOptions;
import com.google.cloud.bigquery.Job;
import com.google.cloud.bigquery.JobConfiguration;
import com.google.cloud.bigquery.JobId;
import com.google.cloud.bigquery.JobInfo;
import com.google.cloud.bigquery.JobStatus;
import com.google.cloud.bigquery.LoadJobConfiguration;
import com.google.cloud.bigquery.QueryJobConfiguration;
import com.google.cloud.bigquery.QueryParameterValue;
import com.google.cloud.bigquery.TableId;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BigQueryStandInTest {
  private static final String DATE = "{'type':'int','logicalType':'date'}";

  @TempDir static Path storage;
  private static BigQueryStandIn standIn;
  private static BigQuery client;

  @BeforeAll
  static void start() {
    standIn = new BigQueryStandIn(storage);
    client = standIn.client();
  }

  @AfterAll
  static void stop() {
    standIn.close();
  }

  @Test
  void loadsEveryTypeExactly() throws IOException {
    var numeric = new BigDecimal("-99999999999999999999999999999.999999999");
    var first = Instant.parse("0001-01-01T00:00:00.000001Z");
    String time = "{'type':'long','logicalType':'timestamp-micros'}";
    long micros = first.getEpochSecond() * 1_000_000 + 1;

    assertThat(loaded("'long'", Long.MIN_VALUE)).isEqualTo(Long.MIN_VALUE);
    assertThat(loaded("'float'", 0.1f)).isEqualTo((double) 0.1f);
    assertThat(loaded("['null','string']", null)).isNull();
    assertThat(loaded("'bytes'", ByteBuffer.wrap(new byte[] {0, -1})))
        .isEqualTo(new byte[] {0, -1});
    assertThat(loaded("{'type':'string','sqlType':'JSON'}", "null")).isEqualTo("null");
    assertThat(loaded(DATE, -719162)).isEqualTo(LocalDate.of(1, 1, 1));
    assertThat(loaded(time, micros)).isEqualTo(first);
    assertThat(loaded("{'type':'array','items':" + time + "}", List.of(micros)))
        .isEqualTo(List.of(first));
    assertThat(loaded("['null',{'type':'array','items':'long'}]", null)).isEqualTo(List.of());
    assertThat(
            loaded(
                "{'type':'bytes','logicalType':'decimal','precision':38,'scale':9}",
                ByteBuffer.wrap(numeric.unscaledValue().toByteArray())))
        .isEqualTo(numeric);
  }

  @Test
  void datesArriveAsIntegersWithoutLogicalTypes() throws IOException {
    run(load("plain", DATE, 3).setUseAvroLogicalTypes(false).build());

    assertThat(standIn.rows("baton_runs.plain")).containsExactly(Map.of("v", 3L));
  }

  @Test
  void aNullElementFailsTheLoadAndLeavesNoTable() throws IOException {
    var load = load("holes", "{'type':'array','items':['null','long']}", Arrays.asList(1L, null));

    assertThat(run(load.build()).getMessage()).contains("null element");
    assertThat(client.getTable(table("holes"))).isNull();
  }

  @Test
  void loadsAppendAndQueriesWantAnEmptyTableByDefault() throws IOException {
    run(load("twice", "'long'", 1L).build());
    run(load("twice", "'long'", 2L).build());

    assertThat(client.getTable(table("twice")).getNumRows()).isEqualTo(2);
    assertThat(run(query("SELECT 1 v").setDestinationTable(table("twice")).build()).getReason())
        .isEqualTo("duplicate");
  }

  @Test
  void aJobIdIsTakenOnceAndFoundOnlyInItsLocation() {
    client.create(JobInfo.of(id("once"), query("SELECT 1").build()));
    client.create(JobInfo.of(id("once"), query("SELECT 2").build()));

    assertThat(standIn.jobs())
        .filteredOn(job -> job.id().equals("once"))
        .extracting(ReceivedJob::sql)
        .containsExactly("SELECT 1");
    assertThat(client.getJob(id("once").toBuilder().setLocation("US").build())).isNull();
    assertThat(client.getJob(JobId.of("once"))).isNull();
  }

  @Test
  void refusesBadIdsAndLabels() {
    assertThatThrownBy(() -> client.create(JobInfo.of(id("a/b"), query("SELECT 1").build())))
        .hasMessageContaining("Invalid job ID");
    assertThatThrownBy(() -> run(query("SELECT 1").setLabels(Map.of("at", "01:00")).build()))
        .hasMessageContaining("Label value");
  }

  @Test
  void refusesLegacySqlDecoratorsAndParametersInViews() {
    var view =
        query("CREATE OR REPLACE VIEW `sandbox.baton.v` AS SELECT @n n")
            .addNamedParameter("n", QueryParameterValue.int64(1));

    assertThat(run(query("SELECT 1").setUseLegacySql(true).build()).getMessage())
        .contains("legacy SQL");
    assertThat(run(query("SELECT 1").setDestinationTable(table("t$20270104")).build()).getMessage())
        .contains("partition decorator");
    assertThat(run(view.build()).getMessage()).contains("inside SQL view bodies");
  }

  private static Object loaded(String type, Object value) throws IOException {
    String name = "t" + UUID.randomUUID();
    assertThat(run(load(name, type, value).build())).isNull();
    return standIn.rows("baton_runs." + name).get(0).get("v");
  }

  private static LoadJobConfiguration.Builder load(String table, String type, Object value)
      throws IOException {
    String json = "{'type':'record','name':'Row','fields':[{'name':'v','type':" + type + "}]}";
    Schema schema = new Schema.Parser().parse(json.replace('\'', '"'));
    var row = new GenericData.Record(schema);
    row.put(0, value);
    Path file = Files.createDirectories(storage.resolve("bucket")).resolve(table);
    try (var out = new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
      out.create(schema, file.toFile()).append(row);
    }
    return LoadJobConfiguration.newBuilder(table(table), "gs://bucket/" + table)
        .setFormatOptions(FormatOptions.avro())
        .setUseAvroLogicalTypes(true);
  }

  /** The job's error, or null. */
  private static BigQueryError run(JobConfiguration work) {
    JobId id = id(UUID.randomUUID().toString());
    Job job = client.create(JobInfo.of(id, work));
    while (!job.getStatus().getState().equals(JobStatus.State.DONE)) {
      job = client.getJob(id);
    }
    return job.getStatus().getError();
  }

  private static QueryJobConfiguration.Builder query(String sql) {
    return QueryJobConfiguration.newBuilder(sql);
  }

  private static TableId table(String name) {
    return TableId.of("sandbox", "baton_runs", name);
  }

  private static JobId id(String id) {
    return JobId.newBuilder().setJob(id).setLocation(BigQueryStandIn.LOCATION).build();
  }
}
