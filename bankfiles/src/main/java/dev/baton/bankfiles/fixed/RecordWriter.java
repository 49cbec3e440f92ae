package dev.baton.bankfiles.fixed;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Writes records of one length. What is not set is blank, and a value too long is never cut. */
public final class RecordWriter {
  private final OutputStream out;
  private final int length;
  private final byte[] blank;
  private final byte[] buffer = new byte[1 << 16];
  private int start;
  private long count;

  public RecordWriter(OutputStream out, int length, String lineEnd) {
    this.out = out;
    this.length = length;
    blank = (" ".repeat(length) + lineEnd).getBytes(StandardCharsets.US_ASCII);
    System.arraycopy(blank, 0, buffer, 0, blank.length);
  }

  /** Left-aligned text. */
  public RecordWriter text(int from, int to, String value) {
    if (value.length() > to - from + 1 || to > length) {
      throw overflow(from, to);
    }
    for (int i = 0; i < value.length(); i++) {
      buffer[start + from - 1 + i] = (byte) value.charAt(i);
    }
    return this;
  }

  /** Text that starts here and is as wide as it is: a constant, a date, a routing number. */
  public RecordWriter at(int from, String value) {
    return text(from, from + value.length() - 1, value);
  }

  /** Right-aligned text, filled on the left. */
  public RecordWriter right(int from, int to, char fill, String value) {
    int valueFrom = to - value.length() + 1;
    if (valueFrom < from) {
      throw overflow(from, to);
    }
    Arrays.fill(buffer, start + from - 1, start + valueFrom - 1, (byte) fill);
    return text(valueFrom, to, value);
  }

  /** Right-aligned digits, filled with zeros. */
  public RecordWriter number(int from, int to, long value) {
    if (value < 0) {
      throw overflow(from, to);
    }
    return right(from, to, '0', Long.toString(value));
  }

  public RecordWriter zeros(int from, int to) {
    return right(from, to, '0', "");
  }

  /** Ends this record and begins the next. */
  public void end() throws IOException {
    count++;
    start += blank.length;
    if (start + blank.length > buffer.length) {
      flush();
    }
    System.arraycopy(blank, 0, buffer, start, blank.length);
  }

  /** How many records have ended. */
  public long count() {
    return count;
  }

  /** Call after the last record. */
  public void flush() throws IOException {
    out.write(buffer, 0, start);
    start = 0;
  }

  private IllegalArgumentException overflow(int from, int to) {
    return new IllegalArgumentException(
        "Record "
            + (count + 1)
            + " has a value that does not fit positions "
            + from
            + "-"
            + to
            + ".");
  }
}
