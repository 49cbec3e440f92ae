package dev.baton.activities.sql;

import static dev.baton.activities.sql.SqlText.rows;
import static java.util.stream.Collectors.joining;

import com.google.cloud.bigquery.Field;
import dev.baton.activities.bigquery.Built;
import dev.baton.activities.bigquery.Counts;
import dev.baton.activities.bigquery.Names;
import dev.baton.activities.bigquery.Query;
import dev.baton.activities.bigquery.Warehouse;
import dev.baton.activities.job.JobContext;
import dev.baton.activities.job.JobFailure;
import dev.baton.definitions.spec.SqlFile;
import dev.baton.definitions.spec.SqlSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** One pass of a job's checks over its new table. Only counts ever leave BigQuery. */
final class Checks {
  private final Warehouse warehouse;
  private final JobContext context;
  private final SqlSpec spec;
  private final Built table;
  private final List<String> failed = new ArrayList<>();
  private long bytesBilled;

  Checks(Warehouse warehouse, JobContext context, SqlSpec spec, Built table) {
    this.warehouse = warehouse;
    this.context = context;
    this.spec = spec;
    this.table = table;
  }

  /** Halts with every check that fails, or returns the bytes billed for them. */
  long require() throws InterruptedException {
    SqlSpec.Checks checks = spec.checks();
    requireColumns(checks);
    if (table.rows() < checks.minRows()) {
      failed.add("minRows is " + checks.minRows() + ", but it has " + rows(table.rows()));
    }
    if (!checks.unique().isEmpty() || !checks.notNull().isEmpty()) {
      scan(checks.unique(), checks.notNull());
    }
    for (SqlFile file : checks.noRows()) {
      noRows(file);
    }
    if (!failed.isEmpty()) {
      // The advice comes before the list, which is cut short if it is long.
      throw JobFailure.halt(
          ("%s failed its checks and was not published. Mend the SQL or the checks and start"
                  + " again, or redo the job if its input has changed. Failed: %s.")
              .formatted(table.path(), String.join("; ", failed)));
    }
    return bytesBilled;
  }

  private void requireColumns(SqlSpec.Checks checks) {
    List<String> columns = table.columns().stream().map(Field::getName).toList();
    List<String> unknown =
        Stream.concat(checks.unique().stream(), checks.notNull().stream())
            .filter(name -> columns.stream().noneMatch(name::equalsIgnoreCase))
            .distinct()
            .toList();
    if (!unknown.isEmpty()) {
      throw JobFailure.halt(
          "The checks name %s, which %s does not give. Its columns are %s."
              .formatted(
                  String.join(", ", unknown), spec.file().path(), String.join(", ", columns)));
    }
  }

  /** Counts, in one scan, the rows that repeat a key and each column's NULLs. */
  private void scan(List<String> unique, List<String> notNull) throws InterruptedException {
    var perGroup = new StringBuilder(unique.isEmpty() ? "0 AS n0" : "COUNT(*) - 1 AS n0");
    var total = new StringBuilder("IFNULL(SUM(n0), 0)");
    for (int i = 1; i <= notNull.size(); i++) {
      perGroup.append(", COUNTIF(%s IS NULL) AS n%d".formatted(column(notNull.get(i - 1)), i));
      total.append(", IFNULL(SUM(n%d), 0)".formatted(i));
    }
    String groups =
        unique.isEmpty()
            ? ""
            : unique.stream().map(Checks::column).collect(joining(", ", " GROUP BY ", ""));
    List<Long> counts =
        count(
            "run the unique and notNull checks",
            "SELECT %s FROM (SELECT %s FROM %s AS baton_new%s)"
                .formatted(total, perGroup, Names.quote(table.table()), groups));
    if (counts.get(0) > 0) {
      failed.add(
          "unique (%s) is repeated by %s"
              .formatted(String.join(", ", unique), rows(counts.get(0))));
    }
    for (int i = 1; i <= notNull.size(); i++) {
      if (counts.get(i) > 0) {
        failed.add(notNull.get(i - 1) + " is NULL in " + rows(counts.get(i)));
      }
    }
  }

  private void noRows(SqlFile file) throws InterruptedException {
    String job = context.claim().job();
    String sql =
        SqlText.fill(file, name -> name.equalsIgnoreCase(job) ? table.path() : context.table(name));
    // On one line, so that an error's line number is the file's.
    long found = count("run the check " + file.path(), "SELECT COUNT(*) FROM (" + sql + ")").get(0);
    if (found > 0) {
      failed.add(file.path() + " found " + rows(found));
    }
  }

  private List<Long> count(String what, String sql) throws InterruptedException {
    Counts counts =
        warehouse.count(context, table.table(), new Query(what, sql, spec.maxBytesBilled()));
    bytesBilled += counts.bytesBilled();
    return counts.values();
  }

  private static String column(String name) {
    return "baton_new." + Names.quote(name);
  }
}
