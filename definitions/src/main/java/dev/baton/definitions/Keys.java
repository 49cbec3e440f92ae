package dev.baton.definitions;

import dev.baton.definitions.slot.CatchUp;
import dev.baton.definitions.spec.Checked;
import dev.baton.definitions.spec.Form;
import dev.baton.definitions.spec.JobSpec;
import dev.baton.definitions.spec.Key;
import dev.baton.definitions.spec.Kind;
import dev.baton.definitions.yaml.RecordShape;
import dev.baton.workflows.Retry;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The YAML keys outside the specs, grouped by where they may stand. */
final class Keys {
  static final String JOBS = "jobs";

  /** Top-level keys that start so are the user's own, to hold anchors. */
  static final String OWN_PREFIX = "x-";

  static final RecordShape<OfPipeline> PIPELINE = RecordShape.of(OfPipeline.class);
  static final RecordShape<OfMember> MEMBER = RecordShape.of(OfMember.class);
  static final RecordShape<OfNode> NODE = RecordShape.of(OfNode.class);
  static final RecordShape<OfConductor> CONDUCTOR = RecordShape.of(OfConductor.class);
  static final Map<String, RecordShape<? extends JobSpec>> KINDS = kinds();

  private Keys() {}

  /** At the top of the file. The name is required, but the rest is checked without it. */
  record OfPipeline(
      @Key(value = "The pipeline's name, which is in the id of each of its runs.", form = Form.NAME)
          @Nullable String name,
      @Key("The zone of the schedule, the times and the business date, such as Asia/Tokyo.")
          @Nullable ZoneId zone,
      @Key("Five-field cron in local time. Without it, the pipeline runs only when started.")
          @Nullable String schedule,
      @Key(value = "The business days. A run on any other day is skipped.", orFirstKey = true)
          @Nullable CalendarKeys calendar,
      @Key(
              value =
                  "How late a slot may start after an outage, or latest for a pipeline that polls.",
              byDefault = "24h")
          CatchUp catchUp)
      implements Checked {
    @Override
    public void check(Review review) {
      if (review.given("catchUp") && !review.given("schedule")) {
        review.fault("has no schedule beside it. Add one, or remove this key.", "catchUp");
      }
    }
  }

  /** On each node but the root. */
  record OfMember(
      @Key(value = "The siblings that must be done first.", form = Form.NAME) List<String> needs) {}

  /** On each node. */
  record OfNode(
      @Key("It does not start before this time of day.") @Nullable LocalTime notBefore,
      @Key("It is late if it has not started by this time of day.") @Nullable LocalTime startBy,
      @Key("It is late if it is not done by this time of day.") @Nullable LocalTime cutoff,
      @Key(value = "What a missed cutoff does.", byDefault = "alert") OnCutoff onCutoff,
      @Key(
              value = "A flag. While it is off, the node and what needs it are left out.",
              form = Form.NAME)
          @Nullable String when,
      @Key("How long one attempt may take. On a conductor, the default for the jobs beneath.")
          @Nullable Duration timeout,
      @Key(value = "How often a job is tried. What is left out is inherited.", byDefault = "{}")
          OfRetry retry,
      @Key(value = "Labels, which the nodes beneath inherit.", form = Form.TAG, max = 32)
          Map<String, String> tags)
      implements Checked {
    private static final int LONGEST_TAG = 256;

    @Override
    public void check(Review review) {
      if (onCutoff == OnCutoff.HALT && !review.given("cutoff")) {
        review.fault("has no cutoff beside it. Add one, or remove this key.", "onCutoff");
      }
      tags.keySet().stream()
          .filter(key -> tags.getOrDefault(key, "").length() > LONGEST_TAG)
          .forEach(
              key ->
                  review.fault(
                      "is past the limit of " + LONGEST_TAG + " characters.", "tags", key));
    }

    Times times() {
      return new Times(notBefore, startBy, cutoff);
    }
  }

  /** What a missed cutoff does. */
  enum OnCutoff {
    ALERT,
    HALT
  }

  /** On each conductor, beside {@code jobs}. */
  record OfConductor(
      @Key(
              value = "How many of its own nodes may run at once.",
              byDefault = "" + Node.Conductor.MAX_NODES,
              min = 1,
              max = Node.Conductor.MAX_NODES)
          int parallelism) {}

  /** The part of a {@link Retry} that one node changes. */
  record OfRetry(
      @Key(value = "Tries in all, the first included.", min = 1, max = 1000)
          @Nullable Integer attempts,
      @Key("The wait after the first failure. It doubles after each further one.")
          @Nullable Duration backoff,
      @Key("The longest wait.") @Nullable Duration maxBackoff,
      @Key(value = "How often a job that timed out is tried again with double the time.", max = 10)
          @Nullable Integer doublings)
      implements Checked {
    /** Where one wait is given and the other inherited, the inherited one gives way. */
    Retry over(Retry inherited) {
      Duration first = Objects.requireNonNullElse(backoff, inherited.backoff());
      Duration longest = Objects.requireNonNullElse(maxBackoff, inherited.maxBackoff());
      if (first.compareTo(longest) > 0) {
        first = backoff == null ? longest : first;
        longest = first;
      }
      return new Retry(
          Objects.requireNonNullElse(attempts, inherited.attempts()),
          first,
          longest,
          Objects.requireNonNullElse(doublings, inherited.doublings()));
    }

    @Override
    public void check(Review review) {
      if (backoff != null && maxBackoff != null && backoff.compareTo(maxBackoff) > 0) {
        review.fault("is longer than maxBackoff. Shorten it, or raise maxBackoff.", "backoff");
      }
    }
  }

  private static Map<String, RecordShape<? extends JobSpec>> kinds() {
    Map<String, RecordShape<? extends JobSpec>> kinds = new LinkedHashMap<>();
    for (Kind kind : Kind.values()) {
      kinds.put(kind.key(), RecordShape.of(kind.specType()));
    }
    return Collections.unmodifiableMap(kinds);
  }
}
