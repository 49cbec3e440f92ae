package dev.baton.activities.run;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.baton.activities.job.JobFailure;
import dev.baton.activities.job.Kinds;
import dev.baton.activities.job.Withheld;
import dev.baton.definitions.Node;
import dev.baton.definitions.Pipeline;
import dev.baton.definitions.slot.Run;
import dev.baton.ledger.Jobs;
import dev.baton.ledger.Ledger;
import dev.baton.workflows.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Asks the job kinds what they know of other systems, without letting a slow system hold up a
 * conductor. A check that gives no answer is passed: the job itself meets the same limit.
 */
final class KindChecks {
  private static final Logger LOG = LoggerFactory.getLogger(KindChecks.class);
  private static final int PATIENCE_SECONDS = 10;
  private static final int THREADS = 16;
  private static final int REFUSALS_SHOWN = 10;

  private final Kinds kinds;
  private final Ledger ledger;

  KindChecks(Kinds kinds, Ledger ledger) {
    this.kinds = kinds;
    this.ledger = ledger;
  }

  /** Refuses the start if any of these jobs cannot be done for the run. */
  void admit(Run run, Pipeline pipeline, Set<String> toDo) {
    Map<String, Jobs.Result> last = ledger.jobs().lastResults(run.id());
    List<Callable<Optional<String>>> checks = new ArrayList<>();
    pipeline.jobs().stream()
        .filter(job -> toDo.contains(job.name()))
        .forEach(
            job -> checks.add(() -> refusal(job, run, Optional.ofNullable(last.get(job.name())))));
    List<String> refusals = answers(checks);
    if (!refusals.isEmpty()) {
      throw new Refusal(
          run.id()
              + " is refused, and nothing was done.\n"
              + String.join("\n", refusals.stream().limit(REFUSALS_SHOWN).toList()));
    }
  }

  Optional<String> haltNote(Run run, String job) {
    return ledger
        .jobs()
        .task(run.id(), job)
        .flatMap(
            task -> answers(List.of(() -> kinds.haltNote(task.spec(), run))).stream().findFirst());
  }

  private Optional<String> refusal(Node.Job job, Run run, Optional<Jobs.Result> last) {
    try {
      kinds.admit(job.spec(), run, last);
      return Optional.empty();
    } catch (Refusal refusal) {
      return Optional.of("- " + job.name() + ": " + refusal.getMessage());
    }
  }

  private static List<String> answers(List<Callable<Optional<String>>> questions) {
    ExecutorService threads =
        Executors.newFixedThreadPool(
            THREADS, new ThreadFactoryBuilder().setNameFormat("check-%d").setDaemon(true).build());
    List<String> answers = new ArrayList<>();
    try {
      for (Future<Optional<String>> answer :
          threads.invokeAll(questions, PATIENCE_SECONDS, TimeUnit.SECONDS)) {
        try {
          if (!answer.isCancelled()) {
            answer.get().ifPresent(answers::add);
          }
        } catch (ExecutionException e) {
          LOG.warn("A check gave no answer.", Withheld.of(e));
        }
      }
      return answers;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw JobFailure.retry("The worker is shutting down.");
    } finally {
      threads.shutdownNow();
    }
  }
}
