package dev.baton.sandbox.csv;

import dev.baton.workflows.Refusal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.csv.QuoteMode;
import org.jspecify.annotations.Nullable;

/** Splits a CSV file into cells. */
final class CsvLines {
  /** The stand-in holds every value in memory, at many times its size on disk. */
  private static final int MAX_MIB = 32;

  /** A record that is not blank. {@code where} is its file and first line. */
  record Line(String where, List<@Nullable String> cells) {}

  private CsvLines() {}

  static List<Line> read(Path file) {
    String text = text(file);
    String header = header(text);
    // Spreadsheets write semicolons where the comma is the decimal mark.
    String delimiter =
        Stream.of(",", ";", "\t", "|").filter(header::contains).findFirst().orElse(",");
    CSVFormat format =
        CSVFormat.RFC4180
            .builder()
            .setDelimiter(delimiter)
            .setIgnoreSurroundingSpaces(header.contains(delimiter + " "))
            // Together these tell an empty cell from "" in quotes.
            .setNullString("")
            .setQuoteMode(QuoteMode.ALL_NON_NULL)
            .get();
    List<Line> lines = new ArrayList<>();
    long number = 1;
    try (CSVParser parser = CSVParser.parse(text, format)) {
      for (CSVRecord record : parser) {
        List<@Nullable String> cells = Arrays.asList(record.values());
        if (cells.stream().anyMatch(cell -> cell != null && !cell.isBlank())) {
          lines.add(new Line(file + ":" + number, cells));
        }
        number = parser.getCurrentLineNumber() + 1;
      }
    } catch (IOException | UncheckedIOException e) {
      throw new Refusal(
          ("%s:%d: a quoted value is not closed, or has text after its closing quote. Write a quote"
                  + " inside a value as \"\".")
              .formatted(file, number));
    }
    return lines;
  }

  /** Without the names that are in quotes. */
  private static String header(String text) {
    String first = text.lines().filter(line -> !line.isBlank()).findFirst().orElse("");
    return first.replaceAll("\"[^\"]*\"", "");
  }

  private static String text(Path file) {
    try {
      if (Files.size(file) > MAX_MIB << 20) {
        throw new Refusal(
            "%s is past the sandbox's limit of %d MiB. Use a sample.".formatted(file, MAX_MIB));
      }
      String text = Files.readString(file);
      return text.startsWith("\uFEFF") ? text.substring(1) : text;
    } catch (CharacterCodingException e) {
      throw new Refusal(file + " is not UTF-8 text. Save it as CSV in UTF-8.");
    } catch (IOException e) {
      throw new Refusal(file + " cannot be read: " + e);
    }
  }
}
