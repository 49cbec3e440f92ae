package dev.baton.definitions.spec;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds a partner's payment files, or with {@code format} a report for them. */
public record FileSpec(
    @Key(value = "The partner's name in the worker's settings.", required = true, form = Form.NAME)
        String partner,
    @Key("For a report. Payment files are in the format that the partner's settings give.")
        @Nullable Format format,
    @Key("The file with the report's query, relative to this one.") @Nullable SqlFile query,
    @Key("The report's name on the partner's server, such as sales-{{ business_date }}.csv.")
        @Nullable Template name)
    implements JobSpec {

  /** What a report is written as. */
  public enum Format {
    CSV
  }

  @Override
  public void check(Review review) {
    List<String> keys = List.of("format", "query", "name");
    List<String> missing = keys.stream().filter(key -> !review.given(key)).toList();
    if (!missing.isEmpty() && !missing.equals(keys)) {
      review.fault(
          "needs %s too, to write a report. For payment files give only the partner."
              .formatted(String.join(" and ", missing)));
    }
    if (name != null && !isName(name)) {
      review.fault(
          "must be 1 to 100 letters, digits and . _ - with no dot first, and may hold values of"
              + " the run such as {{ business_date }}.",
          "name");
    }
  }

  private static boolean isName(Template name) {
    StringBuilder sample = new StringBuilder();
    for (Template.Part part : name.parts()) {
      if (part instanceof Template.Text text) {
        sample.append(text.text());
      } else if (part instanceof Template.Value value
          && Template.RUN_VALUES.contains(value.name())) {
        sample.append('x');
      } else {
        return false;
      }
    }
    return sample.toString().matches("(?!\\.)[\\w.-]{1,100}");
  }
}
