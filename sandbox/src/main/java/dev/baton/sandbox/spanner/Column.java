package dev.baton.sandbox.spanner;

import com.google.spanner.v1.Type;
import java.time.Instant;
import java.util.regex.Pattern;

/** A column, and the time during which it exists. */
record Column(String name, String ddlType, Type type, boolean writeOnly, Instant from, Instant to) {
  private static final Pattern DEFINITION =
      Pattern.compile("(?:[`\"](.+)[`\"]|(\\S+))\\s+(.+?)(\\s+WRITE_ONLY)?");

  static Column parse(String definition, boolean postgres, Instant from) {
    var parts = DEFINITION.matcher(definition.strip());
    if (!parts.matches()) {
      throw new IllegalArgumentException(
          "\"" + definition + "\" is not a column such as \"id INT64\".");
    }
    String name = parts.group(1) == null ? parts.group(2) : parts.group(1);
    Type type = ColumnType.parse(parts.group(3), postgres);
    return new Column(name, parts.group(3), type, parts.group(4) != null, from, Instant.MAX);
  }

  Column droppedAt(Instant at) {
    return new Column(name, ddlType, type, writeOnly, from, at);
  }

  boolean existsAt(Instant at) {
    return !at.isBefore(from) && at.isBefore(to);
  }
}
