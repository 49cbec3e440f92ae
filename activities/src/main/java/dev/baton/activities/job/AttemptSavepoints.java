package dev.baton.activities.job;

import dev.baton.definitions.spec.Names;
import dev.baton.ledger.Claim;
import dev.baton.ledger.Ledger;
import dev.baton.ledger.PipelineSavepoints;
import dev.baton.ledger.PipelineSavepoints.Turn;
import dev.baton.ledger.Saved;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** The savepoints that one attempt reaches. */
final class AttemptSavepoints {
  private static final Pattern LABEL = Pattern.compile("[^\\p{Cc}\\p{Cs}]{1,200}");
  private static final long LONGEST_PAUSE_MILLIS = 500;

  private final Ledger ledger;
  private final Claim claim;
  private final Runnable requireLive;
  private final Set<String> reachedOfJob = ConcurrentHashMap.newKeySet();
  private final Set<String> reachedOfPipeline = ConcurrentHashMap.newKeySet();

  /**
   * @param requireLive throws once the attempt was told to stop
   */
  AttemptSavepoints(Ledger ledger, Claim claim, Runnable requireLive) {
    this.ledger = ledger;
    this.claim = claim;
    this.requireLive = requireLive;
  }

  <T> T ofJob(String label, Class<T> type, Callable<T> block) throws Exception {
    reach(reachedOfJob, label);
    Optional<Saved> found = whileLive(() -> ledger.savepoints().find(claim, label));
    if (found.isPresent()) {
      return found.get().as(type);
    }
    Saved made = Saved.of(label, call(block, () -> reachedOfJob.remove(label)), type);
    return whileLive(() -> ledger.savepoints().put(claim, made)).as(type);
  }

  <T> T ofPipeline(String label, Class<T> type, Callable<T> block) throws Exception {
    reach(reachedOfPipeline, label);
    PipelineSavepoints savepoints = ledger.pipelineSavepoints();
    if (awaitTurn(label) instanceof Turn.Finished finished) {
      return finished.saved().as(type);
    }
    Runnable giveUp =
        () -> {
          savepoints.release(claim, label);
          reachedOfPipeline.remove(label);
        };
    Saved made = Saved.of(label, call(block, giveUp), type);
    return whileLive(() -> savepoints.put(claim, made)).as(type);
  }

  private Turn awaitTurn(String label) throws InterruptedException {
    Turn shown = null;
    for (long pause = 10; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS)) {
      Turn turn = whileLive(() -> ledger.pipelineSavepoints().take(claim, label));
      if (!(turn instanceof Turn.Taken taken)) {
        return turn;
      }
      if (!turn.equals(shown)) {
        shown = turn;
        String holder = taken.by().run().child(taken.by().job());
        ledger
            .attempts()
            .note(
                claim, "Waited for %s in the savepoint %s.".formatted(holder, Names.quote(label)));
      }
      Thread.sleep(pause);
    }
  }

  /** A block that was interrupted may return what it has so far, which must not pass for whole. */
  private <T> T whileLive(Supplier<T> call) throws InterruptedException {
    return Patience.with(
        () -> {
          requireLive.run();
          return call.get();
        });
  }

  /** A block that throws has not used up its label, so that the job may try it again itself. */
  private static <T> T call(Callable<T> block, Runnable giveUp) throws Exception {
    try {
      return block.call();
    } catch (Exception e) {
      giveUp.run();
      throw e;
    }
  }

  private static void reach(Set<String> reached, String label) {
    if (!LABEL.matcher(label).matches()) {
      throw JobFailure.halt("A savepoint's label must be one line of 1 to 200 characters.");
    }
    if (!reached.add(label)) {
      throw JobFailure.halt(
          ("The savepoint %s is reached twice in one attempt, which would skip the second block."
                  + " Give each its own label. In a loop, put the item's id in it.")
              .formatted(Names.quote(label)));
    }
  }
}
