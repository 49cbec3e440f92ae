package dev.baton.starter.schedule;

import dev.baton.definitions.slot.Run;
import dev.baton.definitions.slot.Slots;
import dev.baton.definitions.slot.Timetable;
import dev.baton.ledger.Ledger;
import dev.baton.ledger.RunRecord;
import dev.baton.starter.Started;
import dev.baton.starter.Starter;
import dev.baton.workflows.Refusal;
import dev.baton.workflows.run.Ending;
import dev.baton.workflows.start.Request;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/** Starts a pipeline's past slots. It keeps no state: the ledger knows what is done. */
public record Backfill(Ledger ledger) {
  public static final int MAX_SLOTS = 2000;
  public static final int MAX_CONCURRENCY = 50;

  /** Where a slot stands. */
  public enum State {
    TO_DO,
    DONE_BEFORE,
    CLOSED,
    ABANDONED,
    SUPERSEDED,
    SUCCEEDED,
    FAILED
  }

  /**
   * @param message how its start ended, if it had one
   */
  public record Slot(Run run, State state, String message) {}

  /** The slots of these business dates that are due, oldest first. It writes nothing. */
  public List<Slot> plan(
      String pipeline, Timetable timetable, LocalDate from, LocalDate to, Instant now) {
    LocalDate today = LocalDate.ofInstant(now, timetable.zone());
    if (timetable.schedule() == null) {
      throw new Refusal(
          pipeline + " has no schedule, so it has no slots. Start a run with baton run --at.");
    }
    if (from.isAfter(to)) {
      throw new Refusal(
          "FROM, %s, is after TO, %s. Give the earlier date first.".formatted(from, to));
    }
    if (to.isAfter(today)) {
      throw new Refusal(
          "%s is in the future: in %s it is %s.".formatted(to, timetable.zone(), today));
    }
    List<Run> runs =
        Slots.between(pipeline, timetable, from, to, ledger.runs().of(pipeline))
            .filter(run -> !run.asOf().isAfter(now))
            .limit(MAX_SLOTS + 1)
            .toList();
    if (runs.size() > MAX_SLOTS) {
      throw new Refusal(
          "That is past the limit of %d slots in one backfill. Give a TO before %s, and then go on from there."
              .formatted(MAX_SLOTS, runs.get(MAX_SLOTS).businessDate()));
    }
    return runs.stream().map(run -> new Slot(run, state(run, timetable), "")).toList();
  }

  /** Starts them in order, and tells of each on this thread as it ends. */
  public void start(
      List<Run> runs, Starter starter, int concurrency, Consumer<Run> started, Consumer<Slot> ended)
      throws InterruptedException {
    ExecutorService threads = Executors.newCachedThreadPool();
    CompletionService<Slot> ends = new ExecutorCompletionService<>(threads);
    Queue<Run> waiting = new ArrayDeque<>(runs);
    try {
      for (int open = 0; open > 0 || !waiting.isEmpty(); open--) {
        for (; open < concurrency && !waiting.isEmpty(); open++) {
          Run run = waiting.remove();
          Started start = starter.start(Request.toRecover(run.id()));
          started.accept(run);
          var unused = ends.submit(() -> slot(run, start.awaitEnd()));
        }
        ended.accept(ends.take().get());
      }
    } catch (ExecutionException e) {
      throw new IllegalStateException("A run's end could not be awaited.", e.getCause());
    } finally {
      threads.shutdownNow();
    }
  }

  private Slot slot(Run run, Started.End end) {
    State state =
        end.state() != Ending.State.SUCCEEDED
            ? State.FAILED
            : ledger
                .runs()
                .find(run.id())
                .flatMap(Backfill::settled)
                .filter(s -> s == State.SUPERSEDED)
                .orElse(State.SUCCEEDED);
    return new Slot(run, state, end.message());
  }

  private State state(Run run, Timetable timetable) {
    Optional<RunRecord> record = ledger.runs().find(run.id());
    boolean opened = record.map(RunRecord::request).isPresent();
    return record
        .flatMap(Backfill::settled)
        .orElseGet(
            () ->
                opened || timetable.calendar().isOpen(run.businessDate())
                    ? State.TO_DO
                    : State.CLOSED);
  }

  private static Optional<State> settled(RunRecord record) {
    return switch (record.state()) {
      case SUCCEEDED -> Optional.of(State.DONE_BEFORE);
      case ABANDONED -> Optional.of(State.ABANDONED);
      case SUPERSEDED -> Optional.of(State.SUPERSEDED);
      case RUNNING, PARTIAL, HALTED, CANCELLED, SKIPPED -> Optional.empty();
    };
  }
}
