package dev.baton.activities.run;

import dev.baton.activities.alert.Unattended;
import dev.baton.activities.job.Kinds;
import dev.baton.definitions.Pipeline;
import dev.baton.definitions.PipelineFolder;
import dev.baton.definitions.slot.Run;
import dev.baton.ledger.Ledger;
import dev.baton.ledger.OpenRuns;
import dev.baton.ledger.RunRecord;
import dev.baton.workflows.Refusal;
import dev.baton.workflows.RunId;
import dev.baton.workflows.graph.Graph;
import dev.baton.workflows.run.Ending;
import dev.baton.workflows.run.Firing;
import dev.baton.workflows.run.Halt;
import dev.baton.workflows.run.Resolution;
import dev.baton.workflows.run.RunActivities;
import dev.baton.workflows.run.Start;
import dev.baton.workflows.start.Request;
import io.temporal.client.WorkflowClient;
import io.temporal.failure.ApplicationFailure;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers the conductors from the pipelines' folder and the ledger. */
public final class RunDesk implements RunActivities {
  private static final Logger LOG = LoggerFactory.getLogger(RunDesk.class);

  private final PipelineFolder pipelines;
  private final Ledger ledger;
  private final KindChecks checks;
  private final Unattended unattended;
  private final WorkflowClient temporal;

  public RunDesk(PipelineFolder pipelines, Ledger ledger, Kinds kinds, WorkflowClient temporal) {
    this.pipelines = pipelines;
    this.ledger = ledger;
    this.checks = new KindChecks(kinds, ledger);
    this.unattended = new Unattended(pipelines, ledger);
    this.temporal = temporal;
  }

  @Override
  public Resolution resolve(String id, Request request, @Nullable Firing firing, Instant now) {
    Instant nominal = firing == null ? null : firing.nominal();
    return unattended.step(request.pipeline(), nominal, () -> find(id, request, firing, now));
  }

  private Resolution find(String id, Request request, @Nullable Firing firing, Instant now) {
    Pipeline pipeline = pipelines.find(request.pipeline());
    ledger.timetables().put(pipeline.name(), pipeline.timetable());
    return new Resolver(pipeline, ledger, now).resolve(id, request, firing);
  }

  @Override
  public void open(Start start) {
    unattended.step(
        start.run().pipeline(), start.bySchedule() ? start.asOf() : null, () -> admit(start));
  }

  private Run admit(Start start) {
    Pipeline pipeline = pipelines.find(start.run().pipeline());
    LocalDate date = LocalDate.ofInstant(start.asOf(), start.zone());
    Run run =
        ledger
            .runs()
            .find(start.run())
            .map(RunRecord::run)
            .orElse(new Run(start.run(), start.asOf(), date, start.zone(), start.extra()));
    checks.admit(run, pipeline, ledger.openings().preview(run, pipeline, start));
    Runnable opening = () -> ledger.openings().open(run, pipeline, start);
    if (pipeline.polls()) {
      openAlone(run.id(), opening);
    } else {
      opening.run();
    }
    LOG.atInfo().addKeyValue("run", run.id().toString()).log("{} is open", run.id());
    return run;
  }

  /** A Schedule keeps only its own starts apart. The activity's retries do the waiting. */
  private void openAlone(RunId run, Runnable opening) {
    // A run that was terminated is open in the ledger until someone asks how it ended.
    ledger.runs().running(run.pipeline()).forEach(other -> ending(other.run().id()));
    Optional<RunId> other = ledger.excuses().openAlone(run, opening);
    if (other.isPresent()) {
      throw ApplicationFailure.newFailure(
          run + " waits for " + other.get() + " to end.", "OVERLAP");
    }
  }

  @Override
  public void rejoin(RunId run) {
    ledger.openings().rejoin(record(run).run(), pipelines.find(run.pipeline()));
  }

  @Override
  public Graph load(RunId run, String conductor) {
    return ledger.jobs().tree(run, conductor).graph(conductor);
  }

  @Override
  public @Nullable Halt halt(RunId run, Halt halt) {
    String cause =
        halt.cause() + checks.haltNote(record(run).run(), halt.node()).map(" "::concat).orElse("");
    if (!ledger.jobs().halt(run, halt.node(), cause)) {
      return null;
    }
    LOG.atError()
        .addKeyValue("run", run.toString())
        .addKeyValue("job", halt.node())
        .log("{} halted: {}", run.child(halt.node()), cause);
    return new Halt(halt.node(), cause);
  }

  @Override
  public Ending close(RunId run, boolean cancelled) {
    Optional<RunRecord> open = ledger.runs().find(run).filter(RunDesk::running);
    if (open.isEmpty() && cancelled) {
      return new Ending(run, Ending.State.CANCELLED, run + " was cancelled.");
    }
    if (!cancelled && ledger.flags().reconsider(run)) {
      return Ending.again(run);
    }
    open.ifPresent(
        record -> {
          Report report = Report.of(record, ledger, cancelled);
          ledger.runs().close(record, report.state(), report.message());
          LOG.atInfo().addKeyValue("run", run.toString()).log("{}", report.message());
        });
    RunRecord closed = record(run);
    if (closed.polls() && closed.state() == RunRecord.State.SUCCEEDED) {
      ledger.excuses().supersedeBefore(closed.run());
    }
    return ending(closed);
  }

  @Override
  public @Nullable Ending ending(RunId run) {
    // Read before Temporal is asked, so that a conductor that opens in between is left alone.
    Optional<RunRecord> before = ledger.runs().find(run);
    if (new OpenRuns(temporal).isOpen(run)) {
      return null;
    }
    Ending cutShort = Ending.cutShort(run);
    before.ifPresent(
        record -> ledger.runs().close(record, RunRecord.State.HALTED, cutShort.message()));
    return ledger
        .runs()
        .find(run)
        .filter(now -> !running(now))
        .map(RunDesk::ending)
        .orElse(cutShort);
  }

  private static Ending ending(RunRecord record) {
    Ending.State state =
        switch (record.state()) {
          case SUCCEEDED, PARTIAL, SKIPPED, SUPERSEDED -> Ending.State.SUCCEEDED;
          case HALTED, RUNNING -> Ending.State.HALTED;
          case CANCELLED, ABANDONED -> Ending.State.CANCELLED;
        };
    return new Ending(record.run().id(), state, record.message());
  }

  private static boolean running(RunRecord record) {
    return record.state() == RunRecord.State.RUNNING;
  }

  private RunRecord record(RunId run) {
    return ledger
        .runs()
        .find(run)
        .orElseThrow(() -> new Refusal("The ledger has no run " + run + "."));
  }
}
