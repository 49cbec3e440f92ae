package dev.baton.activities.bigquery;

import com.google.common.base.Ascii;
import dev.baton.activities.job.JobContext;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Labels in the form that BigQuery takes, so that no name or tag can fail a job. */
final class Labels {
  static final String PIPELINE = "baton_pipeline";
  static final String JOB = "baton_job";

  private static final int MAX_LENGTH = 63;

  private Labels() {}

  /** Whose a stable name is. */
  static Map<String, String> ofOwner(JobContext context) {
    return new TreeMap<>(
        Map.of(
            PIPELINE, distinct(context.run().id().pipeline()),
            JOB, distinct(context.claim().job())));
  }

  static Map<String, String> ofJob(JobContext context) {
    Map<String, String> labels = new LinkedHashMap<>(ofOwner(context));
    labels.put("baton_business_date", context.run().businessDate().toString());
    for (var tag : new TreeMap<>(context.tags()).entrySet()) {
      labels.putIfAbsent(valid(tag.getKey()), valid(tag.getValue()));
    }
    return labels;
  }

  /** Two long names that begin alike must not pass for one owner. */
  private static String distinct(String name) {
    if (name.length() <= MAX_LENGTH) {
      return valid(name);
    }
    String hash = "_" + Names.hash(name);
    return valid(name.substring(0, MAX_LENGTH - hash.length()) + hash);
  }

  private static String valid(String text) {
    String allowed =
        text.toLowerCase(Locale.ROOT).replaceAll("[^\\p{Ll}\\p{Lo}\\d_-]|[^\\x00-\\uFFFF]", "_");
    return Ascii.truncate(allowed, MAX_LENGTH, "");
  }
}
