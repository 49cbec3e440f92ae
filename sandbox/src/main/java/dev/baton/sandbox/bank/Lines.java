package dev.baton.sandbox.bank;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.Formatter;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fixed-width records, each taken apart by a pattern that must match all of it. */
final class Lines {
  private final BufferedInputStream in;
  private final int length;
  private final String lineEnd;
  private String current = "";
  private long taken;

  Lines(InputStream stream, int length) throws IOException {
    in = new BufferedInputStream(stream);
    this.length = length;
    in.mark(length + 2);
    String first = read(length + 2);
    in.reset();
    lineEnd =
        first.startsWith("\r\n", length) ? "\r\n" : first.startsWith("\n", length) ? "\n" : "";
    advance();
  }

  /** A pattern in which a dot is any printable ASCII character. */
  static Pattern layout(String pattern) {
    return Pattern.compile(pattern.replace(".", "[ -~]"));
  }

  static long number(Matcher record, String field) {
    return Long.parseLong(record.group(field));
  }

  static LocalDate date(String text, String pattern) {
    try {
      return LocalDate.parse(text, DateTimeFormatter.ofPattern(pattern));
    } catch (DateTimeException notADate) {
      throw new Malformed("The file has a date that does not exist.");
    }
  }

  /** Records from their starts, each filled with blanks and ended with CRLF. */
  static byte[] write(int length, List<String> records) {
    StringBuilder file = new StringBuilder();
    records.forEach(
        record -> file.append(record).append(" ".repeat(length - record.length())).append("\r\n"));
    return file.toString().getBytes(StandardCharsets.US_ASCII);
  }

  static String format(String layout, Object... values) {
    return new Formatter(Locale.ROOT).format(layout, values).toString();
  }

  /** Whether the next record has this character at this offset. */
  boolean has(int offset, char type) {
    return !current.isEmpty() && current.charAt(offset) == type;
  }

  Matcher take(String what, Pattern layout) throws IOException {
    Matcher record = layout.matcher(current);
    if (!record.matches()) {
      throw new Malformed("Record " + (taken + 1) + " is not a valid " + what + ".");
    }
    taken++;
    advance();
    return record;
  }

  long taken() {
    return taken;
  }

  void end() {
    Malformed.unless(current.isEmpty(), "nothing follows the trailer");
  }

  private void advance() throws IOException {
    current = read(length);
    Malformed.unless(
        current.isEmpty() || (current.length() == length && read(lineEnd.length()).equals(lineEnd)),
        "every record has the same length and line end");
  }

  private String read(int count) throws IOException {
    return new String(in.readNBytes(count), StandardCharsets.ISO_8859_1);
  }
}
