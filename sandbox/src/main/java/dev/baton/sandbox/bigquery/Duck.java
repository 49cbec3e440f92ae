package dev.baton.sandbox.bigquery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Array;
import java.sql.Blob;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBStruct;
import org.duckdb.JsonNode;
import org.jspecify.annotations.Nullable;

/** A DuckDB in memory that can reach no file and no network. Each dataset is a schema. */
final class Duck implements AutoCloseable {
  /** Work on a connection of its own, whose temporary tables go with it. */
  interface Work<T> {
    T on(DuckDBConnection connection) throws SQLException, IOException;
  }

  private final Set<String> datasets;
  private @Nullable DuckDBConnection database;
  private boolean closed;

  Duck(Set<String> datasets) {
    this.datasets = datasets;
  }

  /** Starts at first use, so that a sandbox that runs no SQL does not load the native library. */
  private synchronized DuckDBConnection connect() throws SQLException {
    if (closed) {
      throw new SQLException("The sandbox is closed.");
    }
    if (database == null) {
      var sealed = new Properties();
      sealed.setProperty("autoinstall_known_extensions", "false");
      sealed.setProperty("autoload_known_extensions", "false");
      sealed.setProperty("temp_directory", "");
      sealed.setProperty("enable_external_access", "false");
      var fresh = (DuckDBConnection) DriverManager.getConnection("jdbc:duckdb:", sealed);
      execute(fresh, resource("setup.sql"));
      for (String dataset : datasets) {
        execute(fresh, "CREATE SCHEMA " + name(dataset));
      }
      execute(fresh, "SET lock_configuration = true");
      database = fresh;
    }
    return database.duplicate();
  }

  <T> T with(Work<T> work) {
    try (DuckDBConnection connection = connect()) {
      execute(connection, "USE " + BigQueryStandIn.PROJECT);
      return work.on(connection);
    } catch (SQLException e) {
      throw ApiError.of(e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void execute(String sql) {
    with(connection -> execute(connection, sql));
  }

  /** Returns the number of rows written. */
  static long execute(DuckDBConnection connection, String sql) throws SQLException {
    try (var statement = connection.createStatement()) {
      statement.execute(sql);
      return statement.getLargeUpdateCount();
    }
  }

  List<Map<String, @Nullable Object>> rows(String sql) {
    return with(connection -> rows(connection, sql));
  }

  static List<Map<String, @Nullable Object>> rows(DuckDBConnection connection, String sql)
      throws SQLException {
    try (var statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      var columns = result.getMetaData();
      List<Map<String, @Nullable Object>> rows = new ArrayList<>();
      while (result.next()) {
        Map<String, @Nullable Object> row = new LinkedHashMap<>();
        for (int i = 1; i <= columns.getColumnCount(); i++) {
          row.put(columns.getColumnLabel(i), plain(result.getObject(i)));
        }
        rows.add(row);
      }
      return rows;
    }
  }

  static String name(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  static String path(String dotted) {
    return Splitter.on('.').splitToStream(dotted).map(Duck::name).collect(joining("."));
  }

  static String text(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  static String resource(String name) {
    try {
      return Resources.toString(Resources.getResource(Duck.class, name), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static @Nullable Object plain(@Nullable Object value) throws SQLException {
    if (value instanceof Array array) {
      List<@Nullable Object> elements = new ArrayList<>();
      for (Object element : (Object[]) array.getArray()) {
        elements.add(plain(element));
      }
      return elements;
    } else if (value instanceof DuckDBStruct struct) {
      Map<String, @Nullable Object> fields = new LinkedHashMap<>();
      for (var field : struct.getMap().entrySet()) {
        fields.put(field.getKey(), plain(field.getValue()));
      }
      return fields;
    } else if (value instanceof Blob blob) {
      return blob.length() == 0 ? new byte[0] : blob.getBytes(1, (int) blob.length());
    } else if (value instanceof OffsetDateTime time) {
      return time.toInstant();
    } else if (value instanceof Timestamp time) {
      return time.toLocalDateTime();
    }
    return value instanceof JsonNode ? value.toString() : value;
  }

  @Override
  public synchronized void close() {
    closed = true;
    try {
      if (database != null) {
        database.close();
      }
    } catch (SQLException e) {
      throw new IllegalStateException("DuckDB did not close.", e);
    }
  }
}
