package dev.baton.ledger.watch;

import dev.baton.ledger.NodeRecord;
import dev.baton.ledger.Tree;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * When what is left of a run will be done, if each job takes its usual time. It reads nothing but
 * its arguments. A job that is halted, retrying or left out is taken to start again at once.
 */
public final class Forecast {
  /** A job's expected start and end. A running job's start is the real one. */
  public record Leg(String job, Instant start, Instant end) {}

  /** An instant, and the job whose end it is, if it is one. */
  record Moment(Instant at, @Nullable String job) {
    Moment orLater(Moment other) {
      return other.at.isAfter(at) ? other : this;
    }
  }

  private final Tree tree;
  private final Map<String, Duration> usual;
  private final Map<String, History.Try> underWay;
  private final Instant now;
  private final Map<String, Moment> ends = new HashMap<>();
  private final Map<String, Leg> legs = new HashMap<>();
  private final Map<String, String> waitsFor = new HashMap<>();

  private Forecast(
      Tree tree, Map<String, Duration> usual, Map<String, History.Try> underWay, Instant now) {
    this.tree = tree;
    this.usual = usual;
    this.underWay = underWay;
    this.now = now;
  }

  /**
   * @param usual as {@link History#usualTimes} gives them. A job that has none takes no time
   * @param underWay as {@link History#underWay} gives them
   */
  public static Forecast of(
      Tree tree, Map<String, Duration> usual, Map<String, History.Try> underWay, Instant now) {
    Forecast forecast = new Forecast(tree, usual, underWay, now);
    new Rehearsal(tree, tree.children(""), 1, forecast::place).play(new Moment(now, null));
    return forecast;
  }

  /** When the job or conductor is expected to be done. Empty if it is done already. */
  public Optional<Instant> end(String node) {
    return Optional.ofNullable(ends.get(node)).map(Moment::at);
  }

  /**
   * The unfinished jobs that decide when the node is done, in order. Each waits for the one before
   * it, as a need or for its place under {@code parallelism}.
   */
  public List<Leg> criticalPath(String node) {
    Deque<Leg> path = new ArrayDeque<>();
    Moment end = ends.get(node);
    for (String job = end == null ? null : end.job; job != null; job = waitsFor.get(job)) {
      path.addFirst(Objects.requireNonNull(legs.get(job)));
    }
    return List.copyOf(path);
  }

  private Moment place(NodeRecord node, Moment start) {
    Moment end =
        node.isJob()
            ? placeJob(node, start)
            : new Rehearsal(tree, tree.children(node.name()), node.parallelism(), this::place)
                .play(start);
    ends.put(node.name(), end);
    return end;
  }

  private Moment placeJob(NodeRecord job, Moment start) {
    Duration time = usual.get(job.name());
    History.Try attempt = underWay.get(job.name());
    Leg leg;
    if (attempt != null && attempt.endedAt() == null) {
      Instant due = time == null ? now : attempt.startedAt().plus(time);
      // A job that is over its time is expected to need as long again as it is over.
      Instant end = now.plus(Duration.between(now, due).abs());
      leg = new Leg(job.name(), attempt.startedAt(), end);
    } else {
      leg = new Leg(job.name(), start.at, time == null ? start.at : start.at.plus(time));
      if (start.job != null) {
        waitsFor.put(job.name(), start.job);
      }
    }
    legs.put(job.name(), leg);
    return new Moment(leg.end, job.name());
  }
}
