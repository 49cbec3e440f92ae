package dev.baton.sandbox.bigquery;

import com.google.api.services.bigquery.model.JobConfigurationQuery;
import com.google.api.services.bigquery.model.JobStatistics2;
import com.google.api.services.bigquery.model.QueryParameter;
import com.google.api.services.bigquery.model.Table;
import com.google.api.services.bigquery.model.TableFieldSchema;
import com.google.api.services.bigquery.model.TableReference;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/** Query jobs: a SELECT, or one of the two statements with which Baton publishes. */
final class Queries {
  private static final long MIN_BYTES_BILLED = 10 << 20;

  private final Duck duck;
  private final Tables tables;
  private final AtomicLong results = new AtomicLong();

  Queries(Duck duck, Tables tables) {
    this.duck = duck;
    this.tables = tables;
  }

  /** Sets the configuration's destination, where BigQuery would choose one. */
  JobStatistics2 run(JobConfigurationQuery query) {
    Statement statement = statement(query);
    long billed = statement.kind() == Statement.Kind.VIEW ? 0 : billed(statement);
    Long cap = query.getMaximumBytesBilled();
    if (cap != null && cap > 0 && billed > cap) {
      throw new ApiError(
          "bytesBilledLimitExceeded",
          "Query exceeded limit for bytes billed: %d. %d or higher required."
              .formatted(cap, billed));
    }
    switch (statement.kind()) {
      case SELECT -> select(statement.sql(), query);
      case MERGE -> tables.change(statement.target(), statement.sql());
      case VIEW ->
          tables.replaceView(
              reference(statement.target()),
              duck.with(connection -> columns(connection, statement.sql())),
              statement.sql(),
              statement.labels());
    }
    return new JobStatistics2().setTotalBytesBilled(billed).setTotalBytesProcessed(billed);
  }

  void dryRun(JobConfigurationQuery query) {
    Statement statement = statement(query);
    if (statement.kind() != Statement.Kind.MERGE) {
      duck.with(connection -> columns(connection, statement.sql()));
    }
  }

  List<Map<String, @Nullable Object>> rows(String sql) {
    var query = new JobConfigurationQuery().setQuery(sql).setUseLegacySql(false);
    Statement statement = statement(query);
    Rules.require(statement.kind() == Statement.Kind.SELECT, "Only a query has rows");
    select(statement.sql(), query);
    String result = Tables.RESULTS + "." + query.getDestinationTable().getTableId();
    var rows = duck.rows("SELECT * FROM " + result);
    tables.delete(result);
    return rows;
  }

  private Statement statement(JobConfigurationQuery query) {
    Rules.require(
        Boolean.FALSE.equals(query.getUseLegacySql()),
        "The sandbox runs no legacy SQL, which is the default: set useLegacySql to false");
    Map<String, String> parameters = new HashMap<>();
    for (var parameter :
        Objects.requireNonNullElse(query.getQueryParameters(), List.<QueryParameter>of())) {
      parameters.put(
          Token.fold(parameter.getName()),
          "CAST(%s AS %s)"
              .formatted(
                  Duck.text(parameter.getParameterValue().getValue()),
                  Columns.duckType(parameter.getParameterType().getType())));
    }
    Statement statement = Statement.of(query.getQuery(), parameters, tables);
    Rules.require(
        statement.kind() == Statement.Kind.SELECT || query.getDestinationTable() == null,
        "Cannot set destination table in jobs with DML or DDL statements");
    return statement;
  }

  private void select(String sql, JobConfigurationQuery query) {
    if (query.getDestinationTable() == null) {
      query.setDestinationTable(reference(Tables.RESULTS + ".anon" + results.incrementAndGet()));
    }
    duck.with(
        connection -> {
          List<TableFieldSchema> columns = columns(connection, sql);
          var names = columns.stream().map(column -> Duck.name(column.getName())).toList();
          Duck.execute(
              connection,
              "CREATE TEMP TABLE %s (%s) AS %s"
                  .formatted(Tables.STAGE, String.join(", ", names), sql));
          return tables.commit(connection, columns, Destination.of(query));
        });
  }

  /** Finds a query's columns without running it. */
  private static List<TableFieldSchema> columns(DuckDBConnection connection, String sql)
      throws SQLException {
    List<TableFieldSchema> columns = new ArrayList<>();
    int unnamed = 0;
    for (var column : Duck.rows(connection, "DESCRIBE " + sql)) {
      String name = String.valueOf(column.get("column_name"));
      // DuckDB names a column that has no alias after its expression.
      if (name.matches("(?s).*[(\\['].*|-?\\d.*|NULL|true|false")) {
        name = "f" + unnamed++ + "_";
      }
      columns.add(Columns.of(name, String.valueOf(column.get("column_type"))));
    }
    Rules.columns(columns);
    return columns;
  }

  private static long billed(Statement statement) {
    return statement.reads().stream()
        .map(Table::getNumBytes)
        .mapToLong(bytes -> Math.max(MIN_BYTES_BILLED, bytes))
        .sum();
  }

  private static TableReference reference(String name) {
    int dot = name.indexOf('.');
    return new TableReference()
        .setProjectId(BigQueryStandIn.PROJECT)
        .setDatasetId(name.substring(0, dot))
        .setTableId(name.substring(dot + 1));
  }
}
