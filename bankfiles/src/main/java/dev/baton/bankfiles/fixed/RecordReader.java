package dev.baton.bankfiles.fixed;

import dev.baton.bankfiles.reply.Tally;
import dev.baton.bankfiles.reply.UnreadableFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * Reads records of one length as banks send them: with any line ends or none, with trailing blanks
 * trimmed or added, and with empty lines or padding between them.
 */
public final class RecordReader {
  private final Reader in;
  private final char[] record;
  private final char[] buffer = new char[1 << 15];
  private int position;
  private int limit;
  private long count;

  public RecordReader(InputStream in, int length) {
    // A Latin-1 letter becomes one replacement character, so the positions after it still hold.
    this.in = new InputStreamReader(in, StandardCharsets.UTF_8);
    record = new char[length];
  }

  /** Moves to the next record, if there is one. */
  public boolean next() throws IOException {
    boolean sameLine = count > 0;
    // No record of any format starts with a blank.
    while (available() && buffer[position] <= ' ') {
      sameLine = sameLine && !isLineEnd(buffer[position]);
      position++;
    }
    int length = 0;
    while (length < record.length && available() && !isLineEnd(buffer[position])) {
      int from = position;
      int to = Math.min(limit, from + record.length - length);
      int end = from;
      while (end < to && !isLineEnd(buffer[end])) {
        end++;
      }
      System.arraycopy(buffer, from, record, length, end - from);
      length += end - from;
      position = end;
    }
    if (length == 0) {
      return false;
    }
    if (sameLine && length < record.length / 4 && available()) {
      throw new UnreadableFile(
          "Record "
              + count
              + " is longer than "
              + record.length
              + " characters, so its fields cannot be found.");
    }
    Arrays.fill(record, length, record.length, ' ');
    count++;
    return true;
  }

  /** How many records have been read, which is the number of this one. */
  public long count() {
    return count;
  }

  public char at(int place) {
    return record[place - 1];
  }

  /** Without the blanks around it. */
  public String text(int from, int to) {
    int first = from - 1;
    int end = to;
    while (first < end && isBlank(record[first])) {
      first++;
    }
    while (first < end && isBlank(record[end - 1])) {
      end--;
    }
    return first == end ? "" : new String(record, first, end - first);
  }

  /** Digits, perhaps after blanks. A field that ends in a blank was cut short, and is refused. */
  public long number(int from, int to) {
    int i = from - 1;
    while (i < to - 1 && record[i] == ' ') {
      i++;
    }
    long value = 0;
    for (; i < to; i++) {
      if (record[i] < '0' || record[i] > '9') {
        throw new UnreadableFile(
            "Record "
                + count
                + " should have a number at positions "
                + from
                + "-"
                + to
                + ". The file is damaged or cut short.");
      }
      value = value * 10 + (record[i] - '0');
    }
    return value;
  }

  /** Reports a fault unless the field states what was counted. */
  public void expect(Tally tally, String what, int from, int to, long counted) {
    tally.compare("Record " + count, what, number(from, to), counted);
  }

  private boolean available() throws IOException {
    if (position == limit) {
      position = 0;
      limit = Math.max(0, in.read(buffer));
    }
    return position < limit;
  }

  private static boolean isBlank(char c) {
    return c <= ' ' || c == '\u00a0';
  }

  private static boolean isLineEnd(char c) {
    return c == '\n' || c == '\r';
  }
}
