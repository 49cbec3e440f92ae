package dev.baton.sandbox.simulation;

import com.google.common.collect.Multiset;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.baton.sandbox.Result;
import dev.baton.sandbox.Sandbox;
import dev.baton.sandbox.bank.Bank;
import dev.baton.sandbox.bank.server.Step;
import dev.baton.starter.Started;
import dev.baton.workflows.run.Ending;
import dev.baton.workflows.start.Request;
import java.time.Duration;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;

/** Plays a partner's day with a card from each of three decks: starts, the bank and the wire. */
final class Mishaps {
  /** What people and schedulers do. */
  enum Start {
    RERUN,
    RERUN_OF_AN_OLD_DAY,
    REDO,
    REDO_OF_AN_OLD_DAY,
    DOUBLE_START,
    RACE_WITH_A_POLL_AND_YESTERDAY,
    MISSED_DAY,
    BUILT_AND_LEFT,
    BACKUP_MID_RUN,
    OPERATOR_AWAY
  }

  /** What the bank does, besides sweeping at once. */
  enum Mood {
    SWEEPS_LATE,
    REFUSES_A_FILE,
    REPLIES_TWICE,
    REPLIES_LATE_AND_SHUFFLED
  }

  private static final List<String> JOBS = List.of("collect", "book", "build", "deliver");

  private final Sandbox sandbox;
  private final Operator operator;
  private final Backups backups;
  private final Random random;
  private final Multiset<String> seen;
  private final Deck<Start> starts;
  private final Deck<Mood> moods;
  private final Map<String, Deck<Wire>> wires = new HashMap<>();
  private final Map<String, LocalDate> idleUntil = new HashMap<>();
  private final Map<String, LocalDate> repliesHeldUntil = new HashMap<>();

  Mishaps(
      Sandbox sandbox, Operator operator, Backups backups, Random random, Multiset<String> seen) {
    this.sandbox = sandbox;
    this.operator = operator;
    this.backups = backups;
    this.random = random;
    this.seen = seen;
    starts = new Deck<>(random, List.of(Start.values()), 16);
    moods = new Deck<>(random, List.of(Mood.values()), 10);
  }

  /** Returns whether the day's run has succeeded. */
  boolean play(Lane lane, LocalDate day) {
    Bank bank = lane.bank();
    if (!day.isBefore(repliesHeldUntil.getOrDefault(lane.name(), day))) {
      bank.replies().releaseShuffled(random);
    }
    if (day.isBefore(idleUntil.getOrDefault(lane.name(), day))) {
      return false;
    }
    moods.draw().ifPresent(mood -> set(mood, lane, day));
    Deck<Wire> deck =
        wires.computeIfAbsent(
            lane.route().delivery(), mode -> new Deck<>(random, Wire.all(mode), 6));
    Optional<Wire> wire = deck.draw();
    if (wire.filter(it -> it.step() == Step.STAT).isPresent()) {
      // Or the poll would meet the fault, and never the send.
      sandbox.only(lane.name(), day.toString(), "collect");
    }
    wire.ifPresent(it -> it.arm().accept(bank.faults()));
    int struck = bank.faults().struck();
    boolean succeeded =
        starts.draw().map(start -> play(start, lane, day)).orElseGet(() -> run(lane, day));
    if (bank.faults().struck() > struck) {
      seen.add(wire.orElseThrow().name());
    } else {
      wire.ifPresent(deck::putBack);
    }
    bank.faults().mend();
    bank.sweepAtOnce(true).sweep();
    bank.replies().duplicate(false);
    return succeeded;
  }

  boolean run(Lane lane, LocalDate day) {
    return operator.seeTo(lane, sandbox.run(lane.name(), day.toString()));
  }

  private void set(Mood mood, Lane lane, LocalDate day) {
    seen.add(mood.name());
    switch (mood) {
      case SWEEPS_LATE -> lane.bank().sweepAtOnce(false);
      case REFUSES_A_FILE -> lane.bank().refuseNextFile();
      case REPLIES_TWICE -> lane.bank().replies().duplicate(true);
      case REPLIES_LATE_AND_SHUFFLED -> {
        lane.bank().replies().holdBack();
        repliesHeldUntil.put(lane.name(), day.plusDays(2 + random.nextInt(6)));
      }
    }
  }

  private boolean play(Start start, Lane lane, LocalDate day) {
    String name = lane.name();
    String today = day.toString();
    seen.add(start.name());
    return switch (start) {
      case RERUN -> {
        run(lane, day);
        yield run(lane, day);
      }
      case RERUN_OF_AN_OLD_DAY -> run(lane, day) && run(lane, before(lane, day, 10));
      case REDO -> run(lane, day) && redo(lane, day);
      case REDO_OF_AN_OLD_DAY -> redo(lane, before(lane, day, 5)) && run(lane, day);
      case DOUBLE_START -> race(lane, Request.of(name, today), Request.of(name, today));
      case RACE_WITH_A_POLL_AND_YESTERDAY ->
          race(
              lane,
              Request.of(name + "_poll", "now"),
              new Request(name, before(lane, day, 1).toString(), List.of(name), List.of()),
              Request.of(name, today));
      case MISSED_DAY -> false;
      case BUILT_AND_LEFT -> {
        sandbox.only(name, today, "collect", "book", "build");
        LocalDate until = lane.calendar().plusBusinessDays(day, 2);
        idleUntil.put(name, until);
        operator.leave(lane, until);
        yield false;
      }
      case BACKUP_MID_RUN -> {
        Started started = sandbox.start(name, today);
        Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(random.nextInt(400)));
        backups.take();
        yield operator.seeTo(lane, sandbox.await(started));
      }
      case OPERATOR_AWAY -> {
        operator.leave(lane, day.plusDays(1 + random.nextInt(4)));
        yield run(lane, day);
      }
    };
  }

  private boolean redo(Lane lane, LocalDate day) {
    String job = JOBS.get(random.nextInt(JOBS.size()));
    return operator.seeTo(lane, sandbox.redo(lane.name(), day.toString(), job));
  }

  private boolean race(Lane lane, Request... requests) {
    List<Started> started = List.of(requests).stream().map(sandbox.starter()::start).toList();
    List<Result> results = started.stream().map(sandbox::await).toList();
    return results.stream().allMatch(it -> it.state() == Ending.State.SUCCEEDED)
        || results.stream().allMatch(it -> operator.seeTo(lane, it));
  }

  /** One of the last so many business days. */
  private LocalDate before(Lane lane, LocalDate day, int most) {
    LocalDate earlier = day;
    for (int left = 1 + random.nextInt(most); left > 0 && earlier.isAfter(Company.START); ) {
      earlier = earlier.minusDays(1);
      left -= lane.calendar().isOpen(earlier) ? 1 : 0;
    }
    return earlier.equals(day) ? Company.START.minusDays(5) : earlier;
  }
}
