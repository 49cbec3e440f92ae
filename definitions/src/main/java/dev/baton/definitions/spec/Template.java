package dev.baton.definitions.spec;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Text with places for a run's values or tables, {@code {{ name }}}, and for the worker's settings,
 * {@code ${name}}. Whoever fills it escapes each value for its place.
 */
public record Template(@JsonValue String source) {
  /** The names that are values of the run. Any other name is a table. */
  public static final List<String> RUN_VALUES =
      List.of("as_of", "business_date", "run_id", "pipeline", "job");

  static final String VALUE = "\\{\\{\\s*+([\\w.-]++)\\s*+}}";

  /** A value, a setting, or quoted text: the way to write braces that are meant as they stand. */
  private static final Pattern PLACE =
      Pattern.compile(VALUE + "|\\$\\{([\\w.-]++)}|\\{\\{\\s*+'([^']*+)'\\s*+}}");

  @JsonCreator
  public static Template of(String source) {
    return new Template(source);
  }

  /** The template that means just this text, whatever it holds. */
  public static Template literal(String text) {
    return new Template(text.replace("{", "{{ '{' }}"));
  }

  /** A stretch of a template. */
  public sealed interface Part {}

  /** Text as written. */
  public record Text(String text) implements Part {}

  /** A run's value or table. */
  public record Value(String name) implements Part {}

  /** A setting of the worker. */
  public record Setting(String name) implements Part {}

  public List<Part> parts() {
    List<Part> parts = new ArrayList<>();
    Matcher place = PLACE.matcher(source);
    int end = 0;
    while (place.find()) {
      parts.add(new Text(source.substring(end, place.start())));
      if (place.group(1) != null) {
        parts.add(new Value(place.group(1)));
      } else {
        parts.add(place.group(2) != null ? new Setting(place.group(2)) : new Text(place.group(3)));
      }
      end = place.end();
    }
    parts.add(new Text(source.substring(end)));
    return parts;
  }

  /** Its text, with each value and setting as the function gives it. */
  public String fill(Function<Part, String> places) {
    return parts().stream()
        .map(part -> part instanceof Text written ? written.text() : places.apply(part))
        .collect(Collectors.joining());
  }

  /** Whether it opens a place that is not written as one. */
  public boolean malformed() {
    String rest = PLACE.matcher(source).replaceAll(" ");
    return rest.contains("{{") || rest.contains("${");
  }
}
