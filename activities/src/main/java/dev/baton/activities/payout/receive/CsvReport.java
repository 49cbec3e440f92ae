package dev.baton.activities.payout.receive;

import com.google.common.base.Throwables;
import dev.baton.bankfiles.reply.UnreadableFile;
import dev.baton.definitions.spec.ReceiveSpec;
import dev.baton.ledger.money.Amounts;
import java.io.BufferedReader;
import java.io.FilterReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/**
 * Streams one CSV file into Avro. A fault is an {@link UnreadableFile}, with its line and no data.
 */
final class CsvReport {
  private static final int MOST_COLUMNS = 10_000;
  private static final int MOST_ROW_CHARS = 1 << 20;

  private final ReceiveSpec spec;
  private final List<ReportColumn> columns = new ArrayList<>();
  private long rowChars;

  CsvReport(ReceiveSpec spec) {
    this.spec = spec;
  }

  void toAvro(InputStream in, OutputStream out) throws IOException {
    long line = 1;
    // Blank lines are skipped here, so that the parser's count tells where each row starts.
    CSVFormat format = CSVFormat.RFC4180.builder().setDelimiter(spec.delimiter().sign()).get();
    try (CSVParser rows = format.parse(text(in));
        var avro = new DataFileWriter<GenericData.Record>(new GenericDatumWriter<>())) {
      Schema schema = null;
      for (CSVRecord row : rows) {
        rowChars = 0;
        if (!row.stream().allMatch(String::isBlank)) {
          if (schema == null) {
            schema = header(row, line);
            avro.setCodec(CodecFactory.snappyCodec()).create(schema, out);
          } else {
            avro.append(record(schema, row, line));
          }
        }
        line = rows.getCurrentLineNumber() + 1;
      }
      if (schema == null) {
        throw new UnreadableFile("It is empty. Its first line must name the columns.");
      }
    } catch (CharacterCodingException | UncheckedIOException e) {
      Throwable cause = Throwables.getRootCause(e);
      if (cause instanceof CharacterCodingException) {
        throw new UnreadableFile(
            "From line %d on, it is not all %s. Set encoding to what the partner uses."
                .formatted(line, spec.encoding()));
      }
      if (cause instanceof CSVException) {
        throw new UnreadableFile(
            "Line " + line + " has a quote that is not closed, or text after a closing quote.");
      }
      throw e;
    }
  }

  private Reader text(InputStream in) throws IOException {
    Reader text =
        new BufferedReader(
            new InputStreamReader(in, Charset.forName(spec.encoding()).newDecoder()));
    text.mark(1);
    if (text.read() != '\uFEFF') {
      text.reset();
    }
    return new FilterReader(text) {
      @Override
      public int read(char[] chars, int from, int length) throws IOException {
        if (rowChars > MOST_ROW_CHARS) {
          throw new UnreadableFile(
              "A row is over a million characters long, which is the limit. A quote may not be closed.");
        }
        int read = super.read(chars, from, length);
        rowChars += read;
        return read;
      }
    };
  }

  private Schema header(CSVRecord row, long line) {
    if (row.size() > MOST_COLUMNS) {
      throw new UnreadableFile("It has more than 10,000 columns, which is the limit.");
    }
    for (ReceiveSpec.Delimiter other : ReceiveSpec.Delimiter.values()) {
      if (row.size() == 1 && other != spec.delimiter() && row.get(0).indexOf(other.sign()) >= 0) {
        throw new UnreadableFile(
            "Line %d has one column. Set delimiter: %s."
                .formatted(line, other.name().toLowerCase(Locale.ROOT)));
      }
    }
    Map<String, ReceiveSpec.Type> declared = new HashMap<>();
    spec.columns().forEach((name, type) -> declared.put(ReportColumn.key(name), type));
    Map<String, Integer> places = new HashMap<>();
    for (String title : row) {
      int place = columns.size() + 1;
      String name = ReportColumn.name(title, place);
      Integer first = places.put(ReportColumn.key(name), place);
      if (first != null) {
        throw new UnreadableFile(
            "Line %d gives columns %d and %d the same name.".formatted(line, first, place));
      }
      columns.add(
          new ReportColumn(
              name, declared.getOrDefault(ReportColumn.key(name), ReceiveSpec.Type.STRING)));
    }
    for (String name : spec.columns().keySet()) {
      if (!places.containsKey(ReportColumn.key(name))) {
        throw new UnreadableFile("Line %d names no column %s.".formatted(line, name));
      }
    }
    return Schema.createRecord(
        "Row", null, null, false, columns.stream().map(ReportColumn::field).toList());
  }

  private GenericData.Record record(Schema schema, CSVRecord row, long line) {
    if (row.size() != columns.size()) {
      throw new UnreadableFile(
          "Line %d has %s, but the header has %d."
              .formatted(line, Amounts.count(row.size(), "column"), columns.size()));
    }
    var record = new GenericData.Record(schema);
    for (int i = 0; i < columns.size(); i++) {
      record.put(i, columns.get(i).value(row.get(i), line));
    }
    return record;
  }
}
