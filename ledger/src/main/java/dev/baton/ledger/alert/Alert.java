package dev.baton.ledger.alert;

import dev.baton.workflows.RunId;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Something that people should hear of. It holds no row of data and no secret.
 *
 * @param key names its episode; the factories make it from the event and what it is about
 * @param tier its event's, unless it was made {@link #quiet}
 * @param job a job or a conductor of the run
 * @param cause whole sentences
 * @param cutoff the nearest one, from which the time left is worked out on delivery
 * @param command what to type to recover
 */
public record Alert(
    String key,
    Event event,
    Tier tier,
    String pipeline,
    @Nullable RunId run,
    @Nullable String job,
    Map<String, String> tags,
    String cause,
    @Nullable Instant cutoff,
    @Nullable String command) {

  public Alert {
    tags = Map.copyOf(tags);
  }

  /** About no run, so the end of none resolves it. */
  public static Alert of(Event event, String pipeline, String cause) {
    return about(event, pipeline, pipeline, null, null, cause);
  }

  public static Alert of(Event event, RunId run, String cause) {
    return about(event, run.toString(), run.pipeline(), run, null, cause);
  }

  public static Alert of(Event event, RunId run, String job, String cause) {
    return about(event, run.child(job), run.pipeline(), run, job, cause);
  }

  /** The key that the factories give: the subject is a pipeline, a run's id or a node's path. */
  public static String key(Event event, String subject) {
    return event + " " + subject;
  }

  /** Tags as the ledger stores them, each as {@code name=value}. */
  public static Map<String, String> tags(List<String> stored) {
    return stored.stream()
        .map(tag -> tag.split("=", 2))
        .collect(Collectors.toMap(tag -> tag[0], tag -> tag[1]));
  }

  public Alert withKey(String key) {
    return new Alert(key, event, tier, pipeline, run, job, tags, cause, cutoff, command);
  }

  public Alert withTags(Map<String, String> tags) {
    return new Alert(key, event, tier, pipeline, run, job, tags, cause, cutoff, command);
  }

  public Alert withCutoff(@Nullable Instant cutoff) {
    return new Alert(key, event, tier, pipeline, run, job, tags, cause, cutoff, command);
  }

  public Alert withCommand(@Nullable String command) {
    return new Alert(key, event, tier, pipeline, run, job, tags, cause, cutoff, command);
  }

  /** A warning in place of a page. */
  public Alert quiet() {
    return tier == Tier.PAGE ? withTier(Tier.WARN) : this;
  }

  public Alert withTier(Tier tier) {
    return new Alert(key, event, tier, pipeline, run, job, tags, cause, cutoff, command);
  }

  private static Alert about(
      Event event,
      String subject,
      String pipeline,
      @Nullable RunId run,
      @Nullable String job,
      String cause) {
    return new Alert(
        key(event, subject), event, event.tier(), pipeline, run, job, Map.of(), cause, null, null);
  }
}
