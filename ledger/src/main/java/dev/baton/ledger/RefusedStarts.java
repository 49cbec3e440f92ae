package dev.baton.ledger;

import dev.baton.definitions.Pipeline;
import dev.baton.definitions.slot.Run;
import dev.baton.definitions.slot.Timetable;
import dev.baton.ledger.alert.Alert;
import dev.baton.ledger.alert.Event;
import dev.baton.ledger.alert.Outbox;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tells of a Schedule's start that was refused, since no person is there to read the refusal. */
public final class RefusedStarts {
  private static final Duration FREQUENT = Duration.ofHours(12);

  private final Db db;

  RefusedStarts(Db db) {
    this.db = db;
  }

  /**
   * Pages at once, in place of the watchdog. If slots are frequent it only warns, once for them
   * all, and the watchdog pages once for them all.
   *
   * @param pipeline null if it does not load
   */
  public void report(String name, @Nullable Pipeline pipeline, Instant nominal, String why) {
    Timetable timetable = new Timetables(db).all().get(name);
    Outbox outbox = new Outbox(db);
    Map<String, String> tags = pipeline != null ? pipeline.root().tags() : lastTags(name);
    if (timetable == null || timetable.schedule() == null) {
      outbox.raise(
          Alert.of(Event.NEVER_STARTED, name, why).withKey(sharedKey(name)).withTags(tags));
      return;
    }
    Run run = timetable.runAt(name, timetable.latest(nominal));
    if (new Runs(db).find(run.id()).isPresent()) {
      return;
    }
    Alert alert =
        Alert.of(Event.NEVER_STARTED, run.id(), why)
            .withTags(tags)
            .withCutoff(
                pipeline == null
                    ? null
                    : Cutoffs.ofAll(new Plan(pipeline, run, List.of()).tree(), db.now()))
            .withCommand(RunAlerts.command(run.id()));
    LocalDate date = run.businessDate();
    boolean closed = timetable.calendar().covers(date) && !timetable.calendar().isOpen(date);
    boolean frequent =
        (pipeline != null && pipeline.polls())
            || timetable.next(run.asOf()).isBefore(run.asOf().plus(FREQUENT));
    outbox.raise(closed || frequent ? alert.withKey(sharedKey(name)).quiet() : alert);
  }

  /** Of the episode that ends when any run of the pipeline opens. */
  static String sharedKey(String pipeline) {
    return Alert.key(Event.NEVER_STARTED, pipeline + " refused");
  }

  private Map<String, String> lastTags(String pipeline) {
    return new Runs(db)
        .latest(pipeline)
        .map(record -> new RunAlerts(db).tags(record.run().id()))
        .orElse(Map.of());
  }
}
