package dev.baton.definitions.spec;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Text with places for a run's values or tables, {@code {{ name }}}, and for the worker's settings,
 * {@code ${name}}. Whoever fills it escapes each value for its place.
 */
public record Template(@JsonValue String source) {
  /** The names that are values of the run. Any other name is a table. */
  public static final List<String> RUN_VALUES =
      List.of("as_of", "business_date", "run_id", "pipeline", "job");

  private static final Pattern PLACE =
      Pattern.compile("\\{\\{\\s*+([\\w.-]++)\\s*+}}|\\$\\{([\\w.-]++)}");

  @JsonCreator
  public static Template of(String source) {
    return new Template(source);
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
      parts.add(place.group(1) != null ? new Value(place.group(1)) : new Setting(place.group(2)));
      end = place.end();
    }
    parts.add(new Text(source.substring(end)));
    return parts;
  }
}
