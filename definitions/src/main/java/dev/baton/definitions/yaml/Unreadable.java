package dev.baton.definitions.yaml;

import static java.util.stream.Collectors.joining;

import java.util.Locale;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/** A fault after which the rest of a file cannot be understood. */
final class Unreadable extends RuntimeException {
  static final String QUOTE_PLACES = "Put quotes round a value with {{ }} or ${ } in it.";

  private final int line;

  Unreadable(int line, String message) {
    super(message);
    this.line = line;
  }

  /** Leaves out the parser's copy of the line, which may hold a secret. */
  static Unreadable of(YamlEngineException error, String text) {
    if (error instanceof ReaderException bad) {
      String before = text.substring(0, Math.max(0, text.indexOf(bad.getCodePoint())));
      return new Unreadable(
          before.split("\n", -1).length,
          String.format(
              Locale.ROOT,
              "YAML does not allow the character U+%04X. Remove it, and save the file as UTF-8.",
              bad.getCodePoint()));
    }
    if (!(error instanceof MarkedYamlEngineException marked)) {
      return new Unreadable(1, "This is not valid YAML: " + error.getMessage());
    }
    int line = marked.getProblemMark().map(Mark::getLine).orElse(0);
    int from = marked.getContextMark().map(Mark::getLine).orElse(line);
    String context = from == line ? "" : " " + marked.getContext() + " from line " + (from + 1);
    // The parser often stumbles only on the line after the mistake.
    String source =
        text.lines().limit(line + 1L).skip(Math.max(0, line - 1)).collect(joining("\n"));
    String problem = marked.getProblem().replaceFirst("\\. \\(Do not use .*", "");
    return new Unreadable(
        line + 1, "This is not valid YAML: " + problem + context + ". " + mend(source));
  }

  void tell(Report report) {
    report.fault(line, String.valueOf(getMessage()));
  }

  private static String mend(String lines) {
    if (lines.contains("\u00A0") || lines.contains("\u3000")) {
      return "There is a no-break or full-width space here or just above. Make it a plain one.";
    }
    if (lines.contains("```")) {
      return "Remove the Markdown fence.";
    }
    if (lines.contains("\t")) {
      return "Use spaces, not tabs.";
    }
    if (lines.contains("{{") || lines.contains("${")) {
      return QUOTE_PLACES;
    }
    if (lines.contains(": *")) {
      return "Put quotes round a value that starts with *.";
    }
    return "Check the indentation, quotes and brackets, here and just above.";
  }
}
