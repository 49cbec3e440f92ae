package dev.baton.definitions.spec;

import java.nio.charset.Charset;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fetches and applies a bank's replies, or loads a partner's report into a table of the run. */
public record ReceiveSpec(
    @Key(value = "The partner's name in the worker's settings.", required = true, form = Form.NAME)
        String partner,
    @Key("For a report. The format of a bank's replies is detected.") @Nullable Format format,
    @Key("A file to wait for until the job's timeout, such as fees-{{ business_date }}*.csv.")
        @Nullable Template expect,
    @Key(value = "What separates a report's columns.", byDefault = "comma") Delimiter delimiter,
    @Key(value = "A report's character set.", byDefault = "UTF-8") String encoding,
    @Key("Columns that a report must have, with their types. Any others are strings.")
        Map<String, Type> columns)
    implements JobSpec {

  /** A report's format. */
  public enum Format {
    CSV
  }

  /** What separates columns. */
  public enum Delimiter {
    COMMA(','),
    SEMICOLON(';'),
    TAB('\t'),
    PIPE('|');

    private final char sign;

    Delimiter(char sign) {
      this.sign = sign;
    }

    public char sign() {
      return sign;
    }
  }

  /** A column's type in BigQuery. */
  public enum Type {
    STRING,
    INT64,
    NUMERIC,
    BOOL,
    DATE,
    TIMESTAMP
  }

  @Override
  public boolean buildsTable() {
    return format != null;
  }

  @Override
  public void check(Review review) {
    if (format == null) {
      Stream.of("delimiter", "encoding", "columns")
          .filter(review::given)
          .forEach(key -> review.fault("goes only with format: csv. Remove it.", key));
    } else if (expect == null) {
      review.fault("needs expect, to tell which file is the report.");
    }
    if (!encoding.matches("[A-Za-z0-9][\\w.:+-]*") || !Charset.isSupported(encoding)) {
      review.fault("must be a character set, such as UTF-8, windows-1252 or UTF-16.", "encoding");
    }
    if (expect == null) {
      return;
    }
    if (expect.source().contains("/") || !expect.parts().stream().allMatch(ReceiveSpec::isOfRun)) {
      review.fault(
          "must be a file's name without its folder. It may hold *, ? and the run's values.",
          "expect");
    } else if (expect.source().matches(format == null ? "\\s*" : "[\\s*?.]*")) {
      review.fault("must say part of the file's name, such as fees-*.csv.", "expect");
    }
  }

  private static boolean isOfRun(Template.Part part) {
    return part instanceof Template.Text
        || (part instanceof Template.Value value && Template.RUN_VALUES.contains(value.name()));
  }
}
