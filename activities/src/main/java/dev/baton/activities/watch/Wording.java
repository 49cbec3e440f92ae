package dev.baton.activities.watch;

import dev.baton.definitions.Node;
import dev.baton.definitions.Pipeline;
import dev.baton.workflows.RunId;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What alerts take from a pipeline's definition.
 *
 * @param nodes by name, each after its conductor
 */
record Wording(ZoneId zone, Map<String, Node> nodes) {
  /** For a pipeline that this worker has never loaded, there are no tags, and times are in UTC. */
  static Wording of(@Nullable Pipeline pipeline) {
    if (pipeline == null) {
      return new Wording(ZoneOffset.UTC, Map.of());
    }
    Map<String, Node> nodes = new LinkedHashMap<>();
    add(pipeline.root(), nodes);
    return new Wording(pipeline.timetable().zone(), nodes);
  }

  private static void add(Node node, Map<String, Node> nodes) {
    nodes.put(node.name(), node);
    if (node instanceof Node.Conductor conductor) {
      conductor.nodes().forEach(child -> add(child, nodes));
    }
  }

  Map<String, String> tags(String name) {
    Node node = nodes.get(name);
    return node == null ? Map.of() : node.tags();
  }

  String time(Instant instant) {
    LocalDateTime time = LocalDateTime.ofInstant(instant, zone).truncatedTo(ChronoUnit.SECONDS);
    String where = zone.equals(ZoneOffset.UTC) ? "UTC" : zone.getId();
    return "%s on %s (%s)".formatted(time.toLocalTime(), time.toLocalDate(), where);
  }

  static String command(String verb, RunId run) {
    return "baton %s %s --at %s".formatted(verb, run.pipeline(), run.slot());
  }
}
