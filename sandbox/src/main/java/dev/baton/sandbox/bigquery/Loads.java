package dev.baton.sandbox.bigquery;

import com.google.api.services.bigquery.model.JobConfigurationLoad;
import com.google.api.services.bigquery.model.JobStatistics3;
import com.google.api.services.bigquery.model.TableFieldSchema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.duckdb.DuckDBAppender;

/** Load jobs: Avro files from the folder that stands for Cloud Storage. */
final class Loads {
  private static final int MAX_URIS = 10_000;

  private final Path storage;
  private final Duck duck;
  private final Tables tables;

  Loads(Path storage, Duck duck, Tables tables) {
    this.storage = storage.toAbsolutePath().normalize();
    this.duck = duck;
    this.tables = tables;
  }

  JobStatistics3 run(JobConfigurationLoad load) throws IOException {
    Rules.require("AVRO".equals(load.getSourceFormat()), "The sandbox loads only Avro");
    Rules.require(load.getSchema() == null, "The sandbox takes the schema from the files");
    List<String> uris = load.getSourceUris();
    Rules.require(
        uris != null && !uris.isEmpty() && uris.size() <= MAX_URIS,
        "A load takes 1 to " + MAX_URIS + " source URIs");
    List<Path> files = load.getSourceUris().stream().map(this::file).toList();
    Schema schema;
    try (var first = open(files.get(0))) {
      schema = first.getSchema();
    }
    var row = AvroColumn.of("row", schema, Boolean.TRUE.equals(load.getUseAvroLogicalTypes()));
    List<TableFieldSchema> columns = row.column().getFields();
    Rules.columns(columns);
    long rows =
        duck.with(
            connection -> {
              Duck.execute(
                  connection,
                  "CREATE TEMP TABLE " + Tables.STAGE + " (" + Columns.declare(columns) + ")");
              try (var appender = connection.createAppender("temp", "main", Tables.STAGE)) {
                for (Path file : files) {
                  append(file, schema, row, appender);
                }
              }
              return tables.commit(connection, columns, Destination.of(load));
            });
    return new JobStatistics3().setOutputRows(rows).setInputFiles((long) files.size());
  }

  private static void append(Path file, Schema schema, AvroColumn row, DuckDBAppender appender)
      throws IOException, SQLException {
    try (var records = open(file)) {
      Rules.require(records.getSchema().equals(schema), "The files of a load differ in schema");
      for (GenericRecord record : records) {
        appender.beginRow();
        for (int i = 0; i < row.fields().size(); i++) {
          Cells.append(appender, row.fields().get(i).read(record.get(i)));
        }
        appender.endRow();
      }
    }
  }

  private static DataFileReader<GenericRecord> open(Path file) throws IOException {
    return new DataFileReader<>(file.toFile(), new GenericDatumReader<>());
  }

  private Path file(String uri) {
    Rules.require(uri.matches("gs://[^/]+/[^*]+"), "The sandbox loads only gs://bucket/name");
    Path file = storage.resolve(uri.substring("gs://".length())).normalize();
    if (!file.startsWith(storage) || !Files.isRegularFile(file)) {
      throw ApiError.notFound("URI " + uri);
    }
    return file;
  }
}
