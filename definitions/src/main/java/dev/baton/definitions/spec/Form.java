package dev.baton.definitions.spec;

import java.util.regex.Pattern;

/** What a piece of text must look like. Editors use the same patterns, so keep them portable. */
public enum Form {
  TEXT("[\\s\\S]*", "text"),
  /** Safe in workflow ids, in labels, and in table names, where {@code __} separates names. */
  NAME(
      "(?=.{1,63}$)[A-Za-z0-9]+(?:[_-][A-Za-z0-9]+)*",
      "a name of at most 63 characters: letters and digits, with single _ or - between them"),
  DATABASE(
      "[A-Za-z0-9][A-Za-z0-9_-]{0,62}",
      "the name of a database in the worker's settings: letters, digits, _ and -"),
  SOURCE_TABLE("[^.*]+(?:\\.[^.*]+)?", "table or schema.table, with no wildcard"),
  SOURCE_TABLE_OR_COLUMN(
      "[^.*]+(?:\\.[^.*]+){0,2}",
      "table or table.column, after its schema if it has one, with no wildcard"),
  TABLE(
      "[A-Za-z0-9][A-Za-z0-9_]{0,255}",
      "a table's name without its dataset: at most 256 letters, digits and _"),
  /** Implies a need, as {@code {{ name }}} does. */
  INPUT(
      "(?!(?:" + String.join("|", Template.RUN_VALUES) + ")$)[\\w.-]+",
      "a table's name without braces: a job that builds one, or an export's database.table"),
  COLUMN("[^`,.\\\\\\n]{1,300}", "one column's name (write several as [a, b])"),
  /** A Bearer token pasted here by mistake must not be repeated in the fault. */
  SETTING(
      "[A-Za-z][\\w.-]{0,199}|\\$\\{[A-Za-z][\\w.-]{0,199}\\}",
      "the name of the worker's setting that holds the secret, such as reports.token"),
  HEADER("[A-Za-z0-9!#$%&'*+.^_`|~-]+", "a header's name, such as X-Request-Source"),
  TAG("[A-Za-z][\\w.-]{0,62}", "a letter, then at most 62 letters, digits, dots, _ and -"),
  DURATION(
      "(?=\\d)(?:(\\d{1,9})d ?)?(?:(\\d{1,9})h ?)?(?:(\\d{1,9})m ?)?(?:(\\d{1,9})s ?)?(?:(\\d{1,9})ms)?",
      "a duration from 1ms to 30d, such as 90s, 10m or 1h30m"),
  CATCH_UP(
      "latest|" + DURATION.pattern.pattern(), "latest, or a duration from 1m to 30d, such as 12h"),
  DATE("2\\d{3}-\\d\\d-\\d\\d", "a date such as 2027-12-24"),
  TIME("([01]?\\d|2[0-3]):([0-5]\\d)(?::([0-5]\\d))?", "a time of day from 00:00 to 23:59"),
  BYTES(
      "(\\d{1,19}(?:\\.\\d{1,9})?) ?(?:([KMGTPkmgtp])(i)?)?[Bb]|(\\d{1,19})",
      "a size such as 500MB, 100GB or 2TiB");

  private final Pattern pattern;
  private final String expected;

  Form(String regex, String expected) {
    this.pattern = Pattern.compile("^(?:" + regex + ")$");
    this.expected = expected;
  }

  public Pattern pattern() {
    return pattern;
  }

  /** The words that follow "must be". */
  public String expected() {
    return expected;
  }

  public boolean fits(String text) {
    return pattern.matcher(text).matches();
  }
}
