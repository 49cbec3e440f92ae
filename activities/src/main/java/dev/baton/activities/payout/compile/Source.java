package dev.baton.activities.payout.compile;

import com.google.cloud.bigquery.FieldValueList;
import com.google.cloud.bigquery.QueryParameterValue;
import dev.baton.activities.bigquery.Built;
import dev.baton.activities.bigquery.Counts;
import dev.baton.activities.bigquery.Names;
import dev.baton.activities.bigquery.Query;
import dev.baton.activities.bigquery.Warehouse;
import dev.baton.activities.job.JobContext;
import dev.baton.activities.job.JobFailure;
import dev.baton.activities.sql.SqlText;
import dev.baton.definitions.spec.CompileSpec;
import dev.baton.definitions.spec.SqlFile;
import dev.baton.ledger.money.Terms;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The job's queries, as tables of the run. One attempt uses it, on one thread. */
final class Source {
  private final Warehouse warehouse;
  private final JobContext context;
  private final Terms terms;
  private long bytesBilled;

  Source(Warehouse warehouse, JobContext context, Terms terms) {
    this.warehouse = warehouse;
    this.context = context;
    this.terms = terms;
  }

  Built build(String part, SqlFile file, Instant since) throws InterruptedException {
    return build(part, file, since, "%s");
  }

  /** Builds a query of Baton's own, in which {@code %s} is the file's. */
  Built build(String part, SqlFile file, Instant since, String around) throws InterruptedException {
    String sql = around.formatted(SqlText.fill(file, context::table));
    var parameters =
        Map.of(
            CompileSpec.SINCE, QueryParameterValue.timestamp(Query.micros(since)),
            CompileSpec.PARTNER, QueryParameterValue.string(terms.partner()),
            CompileSpec.CURRENCY, QueryParameterValue.string(terms.currency()));
    String dependsOn = String.join("\n", since.toString(), terms.partner(), terms.currency(), sql);
    Built built =
        warehouse.query(
            context,
            warehouse.runTable(context.claim(), dependsOn, part),
            new Query("run " + file.path(), sql, null, parameters));
    bytesBilled += built.bytesBilled();
    return built;
  }

  /** Runs a query for one row of counts, in which {@code %s} is the table. */
  List<Long> count(Built table, String sql) throws InterruptedException {
    var query = new Query("check " + table.path(), sql.formatted(Names.quote(table.table())), null);
    Counts counts = warehouse.count(context, table.table(), query);
    bytesBilled += counts.bytesBilled();
    return counts.values();
  }

  Stream<FieldValueList> rows(Built table) {
    return warehouse.rows(table);
  }

  long bytesBilled() {
    return bytesBilled;
  }

  void refuseIfAny(List<String> faults, SqlFile file, Built table) {
    if (!faults.isEmpty()) {
      throw JobFailure.halt(
          ("Nothing was booked from %s: %s. Look at %s. Mend the SQL and start again, or mend the"
                  + " data and redo the job.")
              .formatted(file.path(), String.join("; ", faults), table.path()));
    }
  }

  /** A condition on {@code earned_at}, with both ends included. */
  static String earnedBetween(Instant from, Instant to) {
    return "earned_at BETWEEN TIMESTAMP_MICROS(%s) AND TIMESTAMP_MICROS(%s)"
        .formatted(Query.micros(from), Query.micros(to));
  }
}
