package dev.baton.sandbox.csv;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.temporal.Temporal;
import java.util.Base64;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;

/** Writes rows as a CSV file that is safe to open in a spreadsheet. */
final class CsvOutput {
  private static final CSVFormat FORMAT =
      CSVFormat.DEFAULT.builder().setRecordSeparator('\n').get();
  private static final ObjectMapper JSON =
      new ObjectMapper()
          .registerModule(
              new SimpleModule().addSerializer(Temporal.class, ToStringSerializer.instance));

  private CsvOutput() {}

  /** A reader sees the old file or the new one, never a part. */
  static void write(
      Path file, List<String> header, List<? extends Collection<? extends @Nullable Object>> rows)
      throws IOException {
    Files.createDirectories(file.getParent());
    Path draft = file.resolveSibling(".draft");
    try (CSVPrinter csv = new CSVPrinter(Files.newBufferedWriter(draft), FORMAT)) {
      csv.printRecord(header);
      for (var row : rows) {
        for (Object value : row) {
          csv.print(cell(value));
        }
        csv.println();
      }
    }
    Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
  }

  private static @Nullable Object cell(@Nullable Object value) throws IOException {
    if (value instanceof String text) {
      // A spreadsheet would run such text as a formula.
      return text.matches("(?s)\\s*[=+@-].*") ? "'" + text : text;
    } else if (value instanceof BigDecimal number) {
      return number.stripTrailingZeros().toPlainString();
    } else if (value instanceof byte[] bytes) {
      return cell(Base64.getEncoder().encodeToString(bytes));
    }
    return value instanceof List || value instanceof Map ? JSON.writeValueAsString(value) : value;
  }
}
