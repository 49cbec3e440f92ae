package dev.baton.sandbox.bank.server;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What goes wrong at a server. All but {@link #forbid} strike once, at the next such step. */
public final class Faults {
  enum Kind {
    NONE,
    FORBID,
    DROP_BEFORE,
    DROP_AFTER,
    SKIP,
    FAIL_AFTER
  }

  /** What happens to one step. */
  record Fate(Kind kind, @Nullable Hold hold) {}

  private final Set<Step> forbidden = EnumSet.noneOf(Step.class);
  private final Map<Step, Kind> next = new EnumMap<>(Step.class);
  private final Map<Step, Hold> nextHold = new EnumMap<>(Step.class);
  private final List<Hold> holds = new ArrayList<>();
  private int struck;

  Faults() {}

  /** Answers "permission denied" to these, until {@link #mend}. */
  public synchronized void forbid(Step... steps) {
    forbidden.addAll(List.of(steps));
  }

  /** Cuts the connection in place of the step. */
  public synchronized void dropBefore(Step step) {
    next.put(step, Kind.DROP_BEFORE);
  }

  /** Carries out the step, then cuts the connection in place of the answer. */
  public synchronized void dropAfter(Step step) {
    next.put(step, Kind.DROP_AFTER);
  }

  /** Carries out the step and answers that it failed, as a rename by copy and delete can. */
  public synchronized void failAfter(Step step) {
    next.put(step, Kind.FAIL_AFTER);
  }

  /** Confirms a block without writing it. */
  public synchronized void loseWrite() {
    next.put(Step.WRITE, Kind.SKIP);
  }

  /** Keeps the step waiting, before it is carried out. */
  public synchronized Hold hold(Step step) {
    Hold hold = new Hold();
    nextHold.put(step, hold);
    holds.add(hold);
    return hold;
  }

  /** Allows every step again, forgets the faults that have not struck, and releases the holds. */
  public void mend() {
    List<Hold> held;
    synchronized (this) {
      forbidden.clear();
      next.clear();
      nextHold.clear();
      held = List.copyOf(holds);
      holds.clear();
    }
    held.forEach(Hold::close);
  }

  /** How many steps a fault has met so far. */
  public synchronized int struck() {
    return struck;
  }

  synchronized Fate of(Step step) {
    Kind kind = forbidden.contains(step) ? Kind.FORBID : next.remove(step);
    struck += kind == null ? 0 : 1;
    return new Fate(kind == null ? Kind.NONE : kind, nextHold.remove(step));
  }
}
