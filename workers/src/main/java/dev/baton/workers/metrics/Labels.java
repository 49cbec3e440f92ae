package dev.baton.workers.metrics;

import io.micrometer.core.instrument.Tags;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** The labels of a series. None names a run, so their number does not grow with time. */
final class Labels {
  static final String PIPELINE = "pipeline";

  /** Prometheus keeps {@code job} for the scrape's own. */
  static final String JOB = "job_name";

  private Labels() {}

  static Tags of(String pipeline, Map<String, String> userTags) {
    // Sorted, so that of two tags that make one label, the same one always wins.
    Map<String, String> labels = new TreeMap<>();
    new TreeMap<>(userTags).forEach((name, value) -> labels.put(label(name), value));
    labels.values().removeIf(String::isEmpty);
    Tags tags = Tags.of(PIPELINE, pipeline);
    for (Map.Entry<String, String> label : labels.entrySet()) {
      tags = tags.and(label.getKey(), label.getValue());
    }
    return tags;
  }

  static Tags of(String pipeline, String node, Map<String, String> userTags) {
    return of(pipeline, userTags).and(JOB, node);
  }

  static String value(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  private static String label(String userTag) {
    return "tag_" + userTag.replace('.', '_').replace('-', '_');
  }
}
