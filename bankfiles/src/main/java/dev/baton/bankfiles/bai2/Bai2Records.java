package dev.baton.bankfiles.bai2;

import dev.baton.bankfiles.reply.UnreadableFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.util.Set;

/** Splits a BAI2 file into records, joining each with its continuations. */
final class Bai2Records {
  private static final int MAX_RECORD = 1 << 20;
  private static final Set<String> TYPES = Set.of("01", "02", "03", "16", "49", "88", "98", "99");

  private final Reader in;
  private final char[] buffer = new char[1 << 15];
  private final StringBuilder text = new StringBuilder();
  private int position;
  private int limit;
  private int cursor;
  private long count;
  private long first;

  Bai2Records(InputStream in) {
    this.in = new InputStreamReader(in, StandardCharsets.UTF_8);
  }

  /** Moves to the next record, whose first field is its type. */
  boolean next() throws IOException {
    text.setLength(0);
    cursor = 0;
    first = count + 1;
    skipBlanks();
    if (!available(1)) {
      return false;
    }
    physicalRecord();
    while (type().equals("88")) {
      position += 3;
      text.append(',');
      physicalRecord();
    }
    return true;
  }

  /** The number of this record's first line. */
  long first() {
    return first;
  }

  /** The number of its last continuation. */
  long last() {
    return count;
  }

  boolean hasField() {
    return cursor < text.length();
  }

  /** The next field; empty when there are no more. */
  String field() {
    if (!hasField()) {
      return "";
    }
    int comma = text.indexOf(",", cursor);
    int end = comma < 0 ? text.length() : comma;
    String field = text.substring(cursor, end).strip();
    cursor = end + 1;
    return field;
  }

  /** The next field as a signed number; zero if empty. */
  long number() {
    String field = field();
    try {
      // NAB puts the sign last.
      return field.isEmpty()
          ? 0
          : field.endsWith("-")
              ? -Long.parseLong(field.substring(0, field.length() - 1))
              : Long.parseLong(field);
    } catch (NumberFormatException notANumber) {
      throw new UnreadableFile(
          "Record " + first + " has something else where a whole number should be.");
    }
  }

  /** All that is left, which is free text and may hold commas. */
  String rest() {
    return hasField() ? text.substring(cursor) : "";
  }

  /**
   * Text may hold slashes and line ends, and records may share a line. So a record ends only at a
   * slash or line end that is followed by a record's type.
   */
  private void physicalRecord() throws IOException {
    count++;
    while (available(1)) {
      int end = position;
      while (end < limit && buffer[end] != '/' && buffer[end] != '\n' && buffer[end] != '\r') {
        end++;
      }
      text.append(buffer, position, end - position);
      position = end;
      if (text.length() > MAX_RECORD) {
        throw new UnreadableFile("Record " + first + " is longer than 1 MiB, which is the limit.");
      }
      if (end < limit) {
        boolean slash = buffer[position++] == '/';
        boolean newLine = skipBlanks() || !slash;
        if (!available(1) || (!type().isEmpty() && (newLine || canFollowOnOneLine()))) {
          return;
        }
        text.append(slash ? '/' : ' ');
      }
    }
  }

  /** Keeps a date in text, such as "01/16, ref", from starting a record. */
  private boolean canFollowOnOneLine() throws IOException {
    boolean inTransaction = text.charAt(0) == '1';
    if (!inTransaction) {
      return true;
    }
    available(7);
    String next = new String(buffer, position, Math.min(7, limit - position));
    return next.startsWith("88") || next.matches("16,\\d{3},|49,[-+\\d,]+/?.*");
  }

  /** The type of the record that starts here, if one does. */
  private String type() throws IOException {
    // One bank writes "88:" now and then.
    if (!available(3)
        || !(buffer[position + 2] == ','
            || (buffer[position + 2] == ':' && buffer[position] == '8'))) {
      return "";
    }
    String type = new String(buffer, position, 2);
    return TYPES.contains(type) ? type : "";
  }

  /** Returns whether a line ended. */
  private boolean skipBlanks() throws IOException {
    boolean newLine = false;
    while (available(1) && buffer[position] <= ' ') {
      newLine = newLine || buffer[position] == '\n' || buffer[position] == '\r';
      position++;
    }
    return newLine;
  }

  private boolean available(int wanted) throws IOException {
    while (limit - position < wanted) {
      System.arraycopy(buffer, position, buffer, 0, limit - position);
      limit -= position;
      position = 0;
      int read = in.read(buffer, limit, buffer.length - limit);
      if (read < 0) {
        return false;
      }
      limit += read;
    }
    return true;
  }
}
