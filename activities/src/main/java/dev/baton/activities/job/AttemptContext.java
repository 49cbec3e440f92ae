package dev.baton.activities.job;

import com.google.common.base.Suppliers;
import dev.baton.definitions.slot.Run;
import dev.baton.definitions.spec.JobSpec;
import dev.baton.ledger.Attempts.Attempt;
import dev.baton.ledger.Claim;
import dev.baton.ledger.Ledger;
import dev.baton.ledger.LostClaim;
import dev.baton.ledger.NodeRecord;
import dev.baton.ledger.Output;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** A job's context, backed by the ledger. */
final class AttemptContext implements JobContext {
  private final Ledger ledger;
  private final Attempt attempt;
  private final Duration timeLimit;
  private final Supervisor supervisor;
  private final AttemptSavepoints savepoints;
  private final Supplier<Set<String>> purged;
  private final Map<String, NodeRecord> builders = new ConcurrentHashMap<>();

  AttemptContext(Ledger ledger, Attempt attempt, Duration timeLimit, Supervisor supervisor) {
    this.ledger = ledger;
    this.attempt = attempt;
    this.timeLimit = timeLimit;
    this.supervisor = supervisor;
    this.savepoints = new AttemptSavepoints(ledger, attempt.claim(), this::requireLive);
    this.purged = Suppliers.memoize(() -> ledger.runTables().purged(attempt.run().id()));
  }

  /** The ledger's fence comes some seconds after the interrupt. This one comes before it. */
  void requireLive() {
    if (supervisor.stopped()) {
      throw new LostClaim(claim());
    }
  }

  JobSpec spec() {
    return attempt.task().spec();
  }

  @Override
  public Run run() {
    return attempt.run();
  }

  @Override
  public Claim claim() {
    return attempt.claim();
  }

  @Override
  public Map<String, String> tags() {
    return attempt.task().tags();
  }

  @Override
  public Duration timeLimit() {
    return timeLimit;
  }

  @Override
  public boolean cancelled() {
    return supervisor.cancelled();
  }

  @Override
  public String table(String name) {
    String key = name.toLowerCase(Locale.ROOT);
    String job = attempt.task().inputs().get(key);
    if (job == null) {
      throw JobFailure.halt("The table " + name + " is not among this job's inputs.");
    }
    NodeRecord builder =
        builders.computeIfAbsent(job, j -> ledger.jobs().find(run().id(), j).orElseThrow());
    Output output = builder.output();
    if (output == null) {
      throw JobFailure.halt(
          "It needs the table %s, but %s was skipped. Skip this job too, or redo %s."
              .formatted(name, job, job));
    }
    String table = output.table(key);
    if (table == null) {
      throw JobFailure.halt(
          "It needs the table %s, which %s did not build. Mend the name, or mend and redo %s."
              .formatted(name, job, job));
    }
    if (purged.get().contains(table)) {
      throw JobFailure.halt(
          "It needs the table %s, which housekeeping has purged. Redo %s, or skip this job."
              .formatted(name, job));
    }
    return table;
  }

  @Override
  public void ownTable(String path) throws InterruptedException {
    Patience.with(
        () -> {
          ledger.runTables().add(claim(), path);
          return path;
        });
  }

  @Override
  public String value(String name) {
    return switch (name) {
      case "as_of" -> run().asOf().toString();
      case "business_date" -> run().businessDate().toString();
      case "run_id" -> run().id().toString();
      case "pipeline" -> run().id().pipeline();
      case "job" -> claim().job();
      default -> table(name);
    };
  }

  @Override
  public <S extends JobSpec> Optional<Kept<S>> kept(Class<S> specType) {
    return Optional.ofNullable(ledger.jobs().lastResults(run().id()).get(claim().job()))
        .flatMap(r -> Kept.of(r, specType));
  }

  @Override
  public <T> T savepoint(String label, Class<T> type, Callable<T> block) throws Exception {
    return savepoints.ofJob(label, type, block);
  }

  @Override
  public <T> T pipelineSavepoint(String label, Class<T> type, Callable<T> block) throws Exception {
    return savepoints.ofPipeline(label, type, block);
  }

  @Override
  public <T> Map<String, T> savepoints(String prefix, Class<T> type) {
    return ledger.savepoints().startingWith(claim(), prefix, type);
  }
}
