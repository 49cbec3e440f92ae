package dev.baton.activities.sql;

import com.google.cloud.bigquery.TableId;
import dev.baton.activities.bigquery.Built;
import dev.baton.activities.bigquery.Published;
import dev.baton.activities.bigquery.Publisher;
import dev.baton.activities.bigquery.Query;
import dev.baton.activities.bigquery.Warehouse;
import dev.baton.activities.job.JobContext;
import dev.baton.activities.job.JobKind;
import dev.baton.definitions.spec.SqlSpec;
import dev.baton.ledger.Output;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Builds, checks, publishes. Each step finds what an earlier attempt did, so none is repeated. */
public final class SqlJob implements JobKind.Whole<SqlSpec> {
  private final Warehouse warehouse;
  private final Publisher publisher;

  public SqlJob(Warehouse warehouse, Publisher publisher) {
    this.warehouse = warehouse;
    this.publisher = publisher;
  }

  @Override
  public Class<SqlSpec> specType() {
    return SqlSpec.class;
  }

  @Override
  public Output run(SqlSpec spec, JobContext context) throws InterruptedException {
    String sql = SqlText.fill(spec.file(), context::table);
    TableId table = warehouse.runTable(context.claim(), sql);
    var query = new Query("run " + spec.file().path(), sql, spec.maxBytesBilled());
    Built built = warehouse.query(context, table, query);
    long checking = new Checks(warehouse, context, spec, built).require();
    Optional<Published> published = publish(spec, context, built);
    return new Output(
        SqlText.rows(built.rows()) + published.map(done -> ", " + done.summary()).orElse(""),
        Map.of(context.claim().job().toLowerCase(Locale.ROOT), built.path()),
        built.rows(),
        built.bytesBilled() + checking + published.map(Published::bytesBilled).orElse(0L));
  }

  private Optional<Published> publish(SqlSpec spec, JobContext context, Built built)
      throws InterruptedException {
    Optional<String> name = spec.stableName(context.run().id().pipeline(), context.claim().job());
    if (name.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        spec.publish() == SqlSpec.Publish.PARTITION
            ? publisher.partition(context, name.get(), built, spec.maxBytesBilled())
            : publisher.view(context, name.get(), built.table()));
  }
}
