package dev.baton.definitions.yaml;

import java.util.List;
import java.util.Map;
import java.util.Set;

/** A YAML value, with its aliases and merge keys resolved. */
public sealed interface Yaml {
  int line();

  /**
   * Text that has no type until a key gives it one, so {@code no} and {@code 06:00} stay as typed.
   *
   * @param plain whether it was written without quotes
   */
  record Scalar(int line, String text, boolean plain) implements Yaml {
    private static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");

    public boolean isNull() {
      return plain && NULLS.contains(text);
    }
  }

  record Sequence(int line, List<Yaml> items) implements Yaml {}

  /** Its entries are in the order written. */
  record Mapping(int line, Map<String, Entry> entries) implements Yaml {}

  /** A mapping's value, and the line of its key. */
  record Entry(int line, Yaml value) {}
}
