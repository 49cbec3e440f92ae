package dev.baton.sandbox.simulation;

import dev.baton.sandbox.bank.server.Faults;
import dev.baton.sandbox.bank.server.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** One way for a connection to the bank to fail. */
record Wire(String name, Step step, Consumer<Faults> arm) {
  /** A drop before and after each step of a send and of a poll, and two answers of failure. */
  static List<Wire> all(String delivery) {
    boolean renames = delivery.equals("rename");
    List<Wire> all = new ArrayList<>();
    for (Step step : Step.values()) {
      if (renames || step != Step.RENAME) {
        all.add(new Wire(delivery + ": cut before " + step, step, it -> it.dropBefore(step)));
        all.add(new Wire(delivery + ": cut after " + step, step, it -> it.dropAfter(step)));
      }
    }
    Step shows = renames ? Step.RENAME : Step.CLOSE;
    all.add(new Wire(delivery + ": false failure of " + shows, shows, it -> it.failAfter(shows)));
    Step first = renames ? Step.RENAME : Step.OPEN;
    all.add(new Wire(delivery + ": forbidden " + first, first, it -> it.forbid(first)));
    return all;
  }
}
