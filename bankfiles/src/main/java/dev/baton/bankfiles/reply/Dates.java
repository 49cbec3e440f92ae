package dev.baton.bankfiles.reply;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads dates in one pattern. A date only informs, so one that cannot be read is just absent. */
public final class Dates {
  private final DateTimeFormatter pattern;
  // Parsing is slow, and neighbouring entries mostly share their date.
  private String lastText = "";
  private @Nullable LocalDate last;

  public Dates(String pattern) {
    this.pattern = DateTimeFormatter.ofPattern(pattern, Locale.ROOT);
  }

  public @Nullable LocalDate read(String text, @Nullable LocalDate otherwise) {
    if (text.isEmpty()) {
      return otherwise;
    }
    if (!text.equals(lastText)) {
      lastText = text;
      try {
        last = LocalDate.parse(text, pattern);
      } catch (DateTimeException notADate) {
        last = null;
      }
    }
    return last == null ? otherwise : last;
  }
}
