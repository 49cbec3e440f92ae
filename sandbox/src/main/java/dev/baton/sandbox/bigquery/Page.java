package dev.baton.sandbox.bigquery;

import static java.util.stream.Collectors.joining;

import com.google.api.client.http.GenericUrl;
import com.google.api.services.bigquery.model.Table;
import com.google.api.services.bigquery.model.TableFieldSchema;
import java.util.Objects;

/** One page of a table's rows, as JSON. Values are right for numbers, strings and timestamps. */
record Page(String json) {
  /** BigQuery too may give fewer rows than were asked for. */
  private static final long MOST_ROWS = 10_000;

  static Page of(Duck duck, String name, Table table, GenericUrl request) {
    long total = table.getNumRows().longValue();
    long start = number(request, "pageToken", number(request, "startIndex", 0));
    long size = Math.min(MOST_ROWS, number(request, "maxResults", MOST_ROWS));
    String cells =
        table.getSchema().getFields().stream().map(Page::cell).collect(joining(", ", "[", "]"));
    Object rows =
        duck.rows(
                "SELECT to_json(list({f: %s}))::VARCHAR AS page FROM (FROM %s LIMIT %d OFFSET %d)"
                    .formatted(cells, Duck.path(name), size, start))
            .get(0)
            .get("page");
    return new Page(
        "{\"totalRows\":\"%d\"%s%s}"
            .formatted(
                total,
                start + size < total ? ",\"pageToken\":\"" + (start + size) + "\"" : "",
                rows == null ? "" : ",\"rows\":" + rows));
  }

  /** A timestamp is seconds since 1970, with a fraction. */
  private static String cell(TableFieldSchema column) {
    String name = Duck.name(column.getName());
    boolean time = column.getType().equals("TIMESTAMP") && !Columns.isRepeated(column);
    return "{v: (%s)::VARCHAR}"
        .formatted(time ? "epoch_us(" + name + ")::DECIMAL(24, 0) * 0.000001" : name);
  }

  private static long number(GenericUrl request, String key, long byDefault) {
    return Long.parseLong(Objects.toString(request.getFirst(key), String.valueOf(byDefault)));
  }
}
