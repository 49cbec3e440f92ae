package dev.baton.activities.bigquery;

import static java.util.stream.Collectors.joining;

import com.google.cloud.bigquery.BigQuery;
import com.google.cloud.bigquery.BigQueryException;
import com.google.cloud.bigquery.Field;
import com.google.cloud.bigquery.LegacySQLTypeName;
import com.google.cloud.bigquery.Schema;
import com.google.cloud.bigquery.StandardTableDefinition;
import com.google.cloud.bigquery.Table;
import com.google.cloud.bigquery.TableId;
import com.google.cloud.bigquery.TableInfo;
import com.google.cloud.bigquery.TimePartitioning;
import dev.baton.activities.job.JobFailure;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Replaces the rows of one business date. One MERGE does it, which also empties the date for an
 * empty result, and leaves NULL in a column that the query no longer has.
 */
record PartitionMove(
    BigQuery client, TableId table, Built source, LocalDate date, Map<String, String> owner)
    implements Move {
  static final String COLUMN = "business_date";

  @Override
  public String part() {
    return date.toString();
  }

  @Override
  public String statement() {
    List<String> names = columns().stream().map(column -> Names.quote(column.getName())).toList();
    return """
        MERGE INTO %1$s AS baton_old USING %2$s AS baton_new ON FALSE
        WHEN NOT MATCHED BY SOURCE AND baton_old.%3$s = DATE '%4$s' THEN DELETE
        WHEN NOT MATCHED THEN INSERT (%5$s) VALUES (DATE '%4$s'%6$s)"""
        .formatted(
            Names.quote(table),
            Names.quote(source.table()),
            COLUMN,
            date,
            String.join(", ", names),
            names.stream().skip(1).map(name -> ", baton_new." + name).collect(joining()));
  }

  @Override
  public boolean prepare(@Nullable Table target) throws InterruptedException {
    if (target == null) {
      return Jobs.call("create " + Names.path(table), this::create);
    }
    if (!(target.getDefinition() instanceof StandardTableDefinition definition)
        || definition.getTimePartitioning() == null
        || !COLUMN.equalsIgnoreCase(definition.getTimePartitioning().getField())) {
      throw JobFailure.halt(
          "%s is not a table partitioned by %s. Publish under another name, or move it away."
              .formatted(Names.path(table), COLUMN));
    }
    List<Field> old = Objects.requireNonNull(definition.getSchema()).getFields();
    List<Field> all = new ArrayList<>(old);
    for (Field column : columns()) {
      find(old, column.getName())
          .ifPresentOrElse(kept -> requireSameType(kept, column), () -> all.add(column));
    }
    if (all.size() > old.size()) {
      var wider = TableInfo.of(table, StandardTableDefinition.of(Schema.of(all)));
      Jobs.call(
          "add columns to " + Names.path(table),
          () -> client.update(wider.toBuilder().setLabels(target.getLabels()).build()));
    }
    return true;
  }

  static Optional<Field> find(List<Field> columns, String name) {
    return columns.stream().filter(column -> column.getName().equalsIgnoreCase(name)).findAny();
  }

  private boolean create() {
    var byDate = TimePartitioning.newBuilder(TimePartitioning.Type.DAY).setField(COLUMN).build();
    var definition =
        StandardTableDefinition.newBuilder()
            .setSchema(Schema.of(columns()))
            .setTimePartitioning(byDate)
            .build();
    try {
      client.create(TableInfo.newBuilder(table, definition).setLabels(owner).build());
      return true;
    } catch (BigQueryException e) {
      if (e.getCode() != 409) {
        throw e;
      }
      return false;
    }
  }

  /** The date, then the query's other columns. */
  private List<Field> columns() {
    List<Field> columns = new ArrayList<>(List.of(Field.of(COLUMN, LegacySQLTypeName.DATE)));
    for (Field column : source.columns()) {
      if (!column.getName().equalsIgnoreCase(COLUMN)) {
        boolean required = column.getMode() == Field.Mode.REQUIRED;
        columns.add(required ? column.toBuilder().setMode(Field.Mode.NULLABLE).build() : column);
      }
    }
    return columns;
  }

  /** MERGE would round an INT64 into a FLOAT64, and fill a STRUCT by position, without a word. */
  private void requireSameType(Field kept, Field column) {
    if (!type(kept).equalsIgnoreCase(type(column))) {
      throw JobFailure.halt(
          "The column %s is %s in %s, but the query now gives %s. Cast it, or give it a new name."
              .formatted(column.getName(), type(kept), Names.path(table), type(column)));
    }
  }

  private static String type(Field column) {
    String type =
        column.getSubFields() == null
            ? column.getType().getStandardType().name()
            : column.getSubFields().stream()
                .map(field -> field.getName() + " " + type(field))
                .collect(joining(", ", "STRUCT<", ">"));
    return column.getMode() == Field.Mode.REPEATED ? "ARRAY<" + type + ">" : type;
  }
}
