package dev.baton.definitions;

import java.nio.file.Path;
import java.util.Comparator;

/**
 * Something wrong in a pipeline's files. The message says what, and the likely mend.
 *
 * @param line from 1, or 0 if the fault is with the file or folder as a whole
 */
public record Fault(Path file, int line, String message) {
  static final Comparator<Fault> BY_PLACE =
      Comparator.comparing(Fault::file).thenComparingInt(Fault::line);

  @Override
  public String toString() {
    return file + (line > 0 ? ":" + line : "") + ": " + message;
  }
}
