package dev.baton.activities.bigquery;

import com.google.cloud.bigquery.BigQuery;
import com.google.cloud.bigquery.FieldValue;
import com.google.cloud.bigquery.FieldValueList;
import com.google.cloud.bigquery.FormatOptions;
import com.google.cloud.bigquery.Job;
import com.google.cloud.bigquery.JobConfiguration;
import com.google.cloud.bigquery.JobInfo.WriteDisposition;
import com.google.cloud.bigquery.LoadJobConfiguration;
import com.google.cloud.bigquery.QueryJobConfiguration;
import com.google.cloud.bigquery.QueryParameterValue;
import com.google.cloud.bigquery.Table;
import com.google.cloud.bigquery.TableId;
import com.google.common.base.Ascii;
import dev.baton.activities.bigquery.Jobs.IfSucceeded;
import dev.baton.activities.job.JobContext;
import dev.baton.activities.job.JobFailure;
import dev.baton.definitions.slot.Run;
import dev.baton.ledger.Claim;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Builds the tables of a run. A table's name says all that is in it, so whoever asks for a table
 * that is built, or being built, gets that one.
 *
 * <p>An interrupt leaves the BigQuery job running for the next attempt, unless the job was
 * cancelled. Errors are {@link JobFailure}s that quote no row.
 */
public final class Warehouse {
  /** Leaves room, in BigQuery's 1,024 characters, for what a job's id adds. */
  private static final int MAX_STEM = 900;

  private final BigQuery client;
  private final WarehouseSettings settings;
  private final Jobs jobs;

  public Warehouse(BigQuery client, WarehouseSettings settings) {
    this.client = client;
    this.settings = settings;
    this.jobs = new Jobs(client, settings);
  }

  /**
   * Names a table of the claim's run and generation, such as {@code
   * nightly__20270104T0100__daily_activity__g1_5f0c2a91be77}.
   *
   * @param dependsOn all that decides the table's content besides the run: the spec of an
   *     unfinished job can be replaced within one generation
   * @param parts tell apart the tables of a job that builds several
   */
  public TableId runTable(Claim claim, String dependsOn, String... parts) {
    String slot = claim.run().slot().replace(":", "").replaceAll("^(\\d+)-(\\d+)-", "$1$2");
    String stem = Names.join(claim.run().pipeline(), slot, claim.job());
    if (parts.length > 0) {
      stem += "__" + Names.join(parts);
    }
    // The stem is lossy, as a-b and a_b show, so the hash covers the names too.
    String hash = Names.hash(claim.run().toString(), claim.job(), Names.hash(parts), dependsOn);
    return TableId.of(
        settings.project(),
        settings.runDataset(),
        Ascii.truncate(stem, MAX_STEM, "") + "__g" + claim.generation() + "_" + hash);
  }

  /** Builds a table from Avro files in Cloud Storage, of which there must be at least one. */
  public Built load(JobContext context, TableId table, List<String> uris)
      throws InterruptedException {
    var work =
        LoadJobConfiguration.newBuilder(table, uris)
            .setFormatOptions(FormatOptions.avro())
            .setUseAvroLogicalTypes(true)
            .setWriteDisposition(WriteDisposition.WRITE_EMPTY)
            .setLabels(Labels.ofJob(context));
    return build(context, "load " + Names.path(table), table, work.build());
  }

  /** Builds a table from a query. */
  public Built query(JobContext context, TableId table, Query query) throws InterruptedException {
    var work =
        bound(context, query)
            .setDestinationTable(table)
            .setWriteDisposition(WriteDisposition.WRITE_EMPTY);
    return build(context, query.what(), table, work.build());
  }

  /**
   * Runs a query about a table that gives one row of whole numbers. It is rejoined while it runs,
   * but an old answer is not used: BigQuery drops it, and it may rest on a table mended since.
   */
  public Counts count(JobContext context, TableId about, Query query) throws InterruptedException {
    String key = key(about, query.sql());
    Job job =
        jobs.run(context, query.what(), key, bound(context, query).build(), IfSucceeded.RUN_AGAIN);
    TableId answer = job.<QueryJobConfiguration>getConfiguration().getDestinationTable();
    var row =
        Jobs.call(query.what(), () -> client.listTableData(answer).iterateAll().iterator().next());
    return new Counts(row.stream().map(FieldValue::getLongValue).toList(), Jobs.bytesBilled(job));
  }

  /** Reads a table page by page, in no stated order. Close the stream. */
  public Stream<FieldValueList> rows(Built table) {
    return Pages.of(client, table);
  }

  /** Describes a table that an earlier attempt or generation built. */
  public Built describe(TableId table) throws InterruptedException {
    return describe(table, 0);
  }

  /** Deletes a table of a run, if it is there. */
  public void delete(TableId table) throws InterruptedException {
    Jobs.call("delete " + Names.path(table), () -> client.delete(table));
  }

  BigQuery client() {
    return client;
  }

  WarehouseSettings settings() {
    return settings;
  }

  Jobs jobs() {
    return jobs;
  }

  QueryJobConfiguration.Builder statement(JobContext context, Query query) {
    return QueryJobConfiguration.newBuilder(query.sql())
        .setUseLegacySql(false)
        .setMaximumBytesBilled(
            Objects.requireNonNullElse(query.maxBytesBilled(), settings.maxBytesBilled()))
        .setLabels(Labels.ofJob(context));
  }

  /** The start of a job's id. Ids are shared by a whole project, so the dataset counts too. */
  static String key(TableId table, String work) {
    return "baton_"
        + Ascii.truncate(Names.join(table.getTable()), MAX_STEM, "")
        + "_"
        + Names.hash(Names.path(table), work);
  }

  private QueryJobConfiguration.Builder bound(JobContext context, Query query) {
    Run run = context.run();
    return statement(context, query)
        .setNamedParameters(query.parameters())
        .addNamedParameter("as_of", QueryParameterValue.timestamp(Query.micros(run.asOf())))
        .addNamedParameter(
            "business_date", QueryParameterValue.date(run.businessDate().toString()));
  }

  private Built build(JobContext context, String what, TableId table, JobConfiguration work)
      throws InterruptedException {
    if (table.getDataset().equals(settings.runDataset())) {
      context.ownTable(Names.path(table));
    }
    Job job = jobs.run(context, what, key(table, ""), work, IfSucceeded.KEEP);
    return describe(table, Jobs.bytesBilled(job));
  }

  private Built describe(TableId id, long bytesBilled) throws InterruptedException {
    Table table = Jobs.call("describe " + Names.path(id), () -> client.getTable(id));
    if (table == null) {
      throw JobFailure.halt(
          Names.path(id) + " was built, but has expired or been deleted since. Redo this job.");
    }
    var columns = Objects.requireNonNull(table.getDefinition().getSchema()).getFields();
    return new Built(id, columns, table.getNumRows().longValueExact(), bytesBilled);
  }
}
