package dev.baton.activities.payout.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.cloud.bigquery.Field;
import com.google.cloud.bigquery.FieldValue;
import com.google.cloud.bigquery.FieldValueList;
import com.google.cloud.bigquery.StandardSQLTypeName;
import dev.baton.activities.job.JobFailure;
import dev.baton.definitions.spec.SqlFile;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;

/** Rows as RFC 4180 text in UTF-8, in which a spreadsheet finds no formula. */
final class Csv {
  private static final Pattern NUMBER = Pattern.compile("[+-]?\\d+(\\.\\d+)?([eE][+-]?\\d+)?");

  /** Where a decimal comma is the custom, a spreadsheet starts a cell at each semicolon. */
  private static final Pattern FORMULA =
      Pattern.compile("(?:^|(?<=;))(?=[\\s\\p{Z}\"]*+[=+\\-@＝＋－＠])|^(?=[\\t\\r])");

  private final List<Field> columns;

  Csv(List<Field> columns, SqlFile file) {
    this.columns = columns;
    for (Field column : columns) {
      if (column.getMode() == Field.Mode.REPEATED || type(column) == StandardSQLTypeName.STRUCT) {
        throw JobFailure.halt(
            "The column %s of %s is an array or a struct, which a cell cannot hold. Wrap it in TO_JSON_STRING."
                .formatted(column.getName(), file.path()));
      }
    }
  }

  void write(Iterator<FieldValueList> rows, OutputStream out) throws IOException {
    try (var csv =
        new CSVPrinter(new BufferedWriter(new OutputStreamWriter(out, UTF_8)), CSVFormat.RFC4180)) {
      csv.printRecord(columns.stream().map(column -> harmless(column.getName())).toList());
      while (rows.hasNext()) {
        FieldValueList row = rows.next();
        for (int i = 0; i < columns.size(); i++) {
          csv.print(cell(row.get(i), columns.get(i)));
        }
        csv.println();
      }
    }
  }

  private static @Nullable String cell(FieldValue value, Field column) {
    if (value.isNull()) {
      return null;
    }
    return type(column) == StandardSQLTypeName.TIMESTAMP
        ? value.getTimestampInstant().toString()
        : harmless(value.getStringValue());
  }

  private static String harmless(String text) {
    return NUMBER.matcher(text).matches() ? text : FORMULA.matcher(text).replaceAll("'");
  }

  private static StandardSQLTypeName type(Field column) {
    return column.getType().getStandardType();
  }
}
