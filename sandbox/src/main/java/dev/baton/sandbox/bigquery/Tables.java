package dev.baton.sandbox.bigquery;

import static java.util.stream.Collectors.joining;

import com.google.api.client.http.GenericUrl;
import com.google.api.client.util.Data;
import com.google.api.services.bigquery.model.Table;
import com.google.api.services.bigquery.model.TableFieldSchema;
import com.google.api.services.bigquery.model.TableReference;
import com.google.api.services.bigquery.model.TableSchema;
import com.google.api.services.bigquery.model.ViewDefinition;
import java.math.BigInteger;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.duckdb.DuckDBConnection;

/** The tables and views, by {@code dataset.table}. Each change is whole or not at all. */
final class Tables {
  /** Holds the results of queries that name no destination. */
  static final String RESULTS = "_results";

  /** The temporary table in which a job gathers its rows. */
  static final String STAGE = "stage";

  private final Duck duck;
  private final Set<String> datasets;
  private final SortedMap<String, Table> tables = new ConcurrentSkipListMap<>();

  Tables(Duck duck, Set<String> datasets) {
    this.duck = duck;
    this.datasets = datasets;
  }

  SortedMap<String, Table> all() {
    var all = new TreeMap<>(tables);
    all.keySet().removeIf(name -> name.startsWith(RESULTS + "."));
    return all;
  }

  Optional<Table> find(String name) {
    return Optional.ofNullable(tables.get(name));
  }

  Table get(String name) {
    return find(name)
        .orElseThrow(() -> ApiError.notFound("Table " + BigQueryStandIn.PROJECT + ":" + name));
  }

  synchronized Table create(Table table) {
    String name = name(table.getTableReference());
    List<TableFieldSchema> columns = table.getSchema().getFields();
    Rules.labels(table.getLabels());
    Rules.columns(columns);
    if (tables.containsKey(name)) {
      throw exists(name);
    }
    duck.execute("CREATE TABLE " + Duck.path(name) + " (" + Columns.declare(columns) + ")");
    return keep(table.setType("TABLE"), 0);
  }

  /** Sets labels, or adds columns. */
  synchronized Table patch(String name, Table change) {
    Table table = get(name).clone();
    if (change.getLabels() != null && !Data.isNull(change.getLabels())) {
      Rules.labels(change.getLabels());
      var labels = new HashMap<>(Objects.requireNonNullElse(table.getLabels(), Map.of()));
      labels.putAll(change.getLabels());
      table.setLabels(labels);
    }
    if (change.getSchema() != null) {
      List<TableFieldSchema> old = table.getSchema().getFields();
      List<TableFieldSchema> all = change.getSchema().getFields();
      Rules.columns(all);
      Rules.require(
          Columns.declare(all).startsWith(Columns.declare(old)),
          "Provided Schema does not match Table " + name);
      for (TableFieldSchema added : all.subList(old.size(), all.size())) {
        Rules.require(!"REQUIRED".equals(added.getMode()), "Cannot add required fields");
        duck.execute("ALTER TABLE " + Duck.path(name) + " ADD " + Columns.declare(List.of(added)));
      }
      table.setSchema(change.getSchema());
    }
    tables.put(name, table);
    return table;
  }

  synchronized Table delete(String name) {
    Table table = get(name);
    duck.execute("DROP " + table.getType() + " " + Duck.path(name));
    tables.remove(name);
    return table;
  }

  Page data(String name, GenericUrl request) {
    Rules.require(get(name).getView() == null, "Cannot list a table of type VIEW");
    return Page.of(duck, name, get(name), request);
  }

  /** Moves the connection's staged rows into a table, and returns their number. */
  synchronized long commit(
      DuckDBConnection connection, List<TableFieldSchema> columns, Destination to)
      throws SQLException {
    String name = name(to.table());
    Rules.columns(columns);
    Table old = to.create().equals("CREATE_NEVER") ? get(name) : tables.get(name);
    long kept = old == null || to.write().equals("WRITE_TRUNCATE") ? 0 : rows(old);
    Rules.require(old == null || old.getView() == null, name + " is a view");
    if (kept > 0 && to.write().equals("WRITE_EMPTY")) {
      throw exists(name);
    }
    Rules.require(
        kept == 0
            || Columns.declare(columns).equals(Columns.declare(get(name).getSchema().getFields())),
        "Provided Schema does not match Table " + name);
    String select = columns.stream().map(Tables::stored).collect(joining(", "));
    String into = kept > 0 ? "INSERT INTO %s" : "CREATE OR REPLACE TABLE %s AS";
    Duck.execute(
        connection, into.formatted(Duck.path(name)) + " SELECT " + select + " FROM " + STAGE);
    Table table = described(to.table(), columns).setType("TABLE");
    return rows(keep(table, count(connection, name))) - kept;
  }

  synchronized void replaceView(
      TableReference view, List<TableFieldSchema> columns, String sql, Map<String, String> labels) {
    String name = name(view);
    Rules.labels(labels);
    Rules.require(
        find(name).filter(old -> old.getView() == null).isEmpty(),
        name + " is not allowed for this operation because it currently has type TABLE");
    duck.execute("CREATE OR REPLACE VIEW " + Duck.path(name) + " AS " + sql);
    var definition = new ViewDefinition().setQuery(sql).setUseLegacySql(false);
    keep(described(view, columns).setType("VIEW").setView(definition).setLabels(labels), 0);
  }

  synchronized void change(String name, String dml) {
    duck.execute(dml);
    keep(get(name).clone(), duck.with(connection -> count(connection, name)));
  }

  /** BigQuery stores a NULL array as an empty one, and cannot store a NULL element. */
  private static String stored(TableFieldSchema column) {
    String name = Duck.name(column.getName());
    String value = "CAST(" + name + " AS " + Columns.duckType(column) + ")";
    return (Columns.isRepeated(column) ? "stored_array(" + value + ")" : value) + " AS " + name;
  }

  private static long count(DuckDBConnection connection, String name) throws SQLException {
    var row = Duck.rows(connection, "SELECT count(*) AS n FROM " + Duck.path(name)).get(0);
    return (Long) Objects.requireNonNull(row.get("n"));
  }

  private static long rows(Table table) {
    return table.getNumRows().longValue();
  }

  private static Table described(TableReference table, List<TableFieldSchema> columns) {
    return new Table().setTableReference(table).setSchema(new TableSchema().setFields(columns));
  }

  private Table keep(Table table, long rows) {
    table.setNumRows(BigInteger.valueOf(rows));
    table.setNumBytes(rows * table.getSchema().getFields().size() * Long.BYTES);
    tables.put(name(table.getTableReference()), table.setLocation(BigQueryStandIn.LOCATION));
    return table;
  }

  private String name(TableReference table) {
    Rules.project(table.getProjectId());
    Rules.tableId(table.getTableId());
    String dataset = table.getDatasetId();
    if (!datasets.contains(dataset)) {
      throw ApiError.notFound("Dataset " + table.getProjectId() + ":" + dataset);
    }
    return dataset + "." + table.getTableId();
  }

  private static ApiError exists(String name) {
    return new ApiError(
        "duplicate", "Already Exists: Table " + BigQueryStandIn.PROJECT + ":" + name);
  }
}
