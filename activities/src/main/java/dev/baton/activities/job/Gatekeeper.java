package dev.baton.activities.job;

import dev.baton.definitions.Gates;
import dev.baton.ledger.Attempts.Attempt;
import dev.baton.ledger.Ledger;
import dev.baton.ledger.NodeRecord;
import java.util.Set;

/** Reads a job's flags as it is about to start. */
record Gatekeeper(Ledger ledger) {

  /** Returns false, having recorded why, if the job is left out. */
  boolean lets(Attempt attempt) {
    for (Gates.When when : attempt.task().flags()) {
      boolean on =
          ledger
              .flags()
              .isOn(when.flag())
              .orElseThrow(
                  () ->
                      JobFailure.halt(
                          "The flag %s has never been set. Type: baton flag set %s on (or off)"
                              .formatted(when.flag(), when.flag())));
      if (!on) {
        ledger
            .flags()
            .leaveOut(attempt.claim(), when.node(), "The flag " + when.flag() + " is off.");
        return false;
      }
    }
    for (String job : Set.copyOf(attempt.task().inputs().values())) {
      NodeRecord builder = ledger.jobs().find(attempt.run().id(), job).orElseThrow();
      if (builder.state() == NodeRecord.State.OFF) {
        ledger
            .flags()
            .leaveOut(attempt.claim(), attempt.claim().job(), String.valueOf(builder.cause()));
        return false;
      }
    }
    return true;
  }
}
