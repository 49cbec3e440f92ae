package dev.baton.activities.export;

import com.google.cloud.spanner.Spanner;
import com.google.cloud.storage.Storage;
import dev.baton.activities.bigquery.Publisher;
import dev.baton.activities.bigquery.Warehouse;
import dev.baton.activities.job.JobContext;
import dev.baton.activities.job.JobFailure;
import dev.baton.activities.job.JobKind;
import dev.baton.activities.job.Kept;
import dev.baton.definitions.slot.Run;
import dev.baton.definitions.spec.ExportSpec;
import dev.baton.ledger.Output;
import dev.baton.workflows.Refusal;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Copies a Spanner database into BigQuery, as it was at the run's instant. */
public final class ExportJob implements JobKind.Sharded<ExportSpec>, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(ExportJob.class);

  private final Sources sources;
  private final Staging staging;
  private final PieceReader reader;
  private final Planner planner;
  private final Loader loader;

  /** The Spanner client must have been made with the settings' role. */
  public ExportJob(
      Spanner spanner,
      SpannerSettings databases,
      Storage storage,
      StagingSettings bucket,
      Warehouse warehouse,
      Publisher publisher) {
    sources = new Sources(spanner, databases);
    staging = new Staging(storage, bucket);
    reader = new PieceReader(sources, staging);
    planner = new Planner(sources, staging, new Leftovers(staging, reader));
    loader = new Loader(staging, warehouse, publisher);
  }

  @Override
  public Class<ExportSpec> specType() {
    return ExportSpec.class;
  }

  @Override
  public void admit(ExportSpec spec, Run run, Optional<Kept<ExportSpec>> kept) {
    Retention retention;
    try {
      retention = sources.retention(spec.database());
      if (retention.covers(run)
          || staging.isMarkedRead(run.id(), spec)
          || loader.reusable(spec, kept).isPresent()) {
        return;
      }
    } catch (Exception e) {
      // The job meets the same fault, where it is retried and holds up no other branch.
      LOG.info("Could not tell whether {} can be exported: {}", spec.database(), e.getMessage());
      return;
    }
    throw new Refusal(retention.tooLate(run));
  }

  @Override
  public int split(ExportSpec spec, JobContext context) throws Exception {
    try {
      return planner.deal(todo(spec, context), spec, context).shards();
    } catch (IOException | RuntimeException e) {
      throw staging.explain(e);
    }
  }

  private List<Leftovers.Todo> todo(ExportSpec spec, JobContext context) throws Exception {
    try {
      return planner.todo(spec, context);
    } catch (PastRetention e) {
      kept(spec, context);
      return List.of();
    }
  }

  @Override
  public void shard(ExportSpec spec, JobContext context, int index) throws Exception {
    var progress = new Progress(context);
    try {
      List<Piece> pieces =
          staging
              .shard(progress.split(), index)
              .orElseThrow(() -> JobFailure.splitAgain("The staged partitions cannot be read."));
      for (Piece piece : pieces) {
        progress.stage(piece, () -> reader.read(piece, spec, context.claim()));
      }
    } catch (IOException | RuntimeException e) {
      throw staging.explain(e);
    }
  }

  @Override
  public Output finish(ExportSpec spec, JobContext context) throws Exception {
    List<Partitioning> tables = new Progress(context).split().tables();
    try {
      staging.markRead(context.run().id(), spec);
    } catch (IOException | RuntimeException e) {
      throw staging.explain(e);
    }
    Output output = tables.isEmpty() ? kept(spec, context) : loader.load(tables, spec, context);
    if (spec.publish()) {
      output = loader.publish(output, context);
    }
    try {
      staging.clear(context.claim(), spec);
    } catch (RuntimeException e) {
      LOG.warn("{} leaves staged files behind: {}", context.claim().job(), e.getMessage());
    }
    return output;
  }

  @Override
  public Optional<String> haltNote(ExportSpec spec, Run run) {
    try {
      if (staging.isMarkedRead(run.id(), spec)) {
        return Optional.of("Every table has been read, so Spanner's retention sets no deadline.");
      }
    } catch (RuntimeException e) {
      // The bucket may be the very cause of the halt, and the deadline still matters.
      LOG.debug("Could not tell whether {} was read: {}", spec.database(), e.getMessage());
    }
    return Optional.of(sources.retention(spec.database()).note(run));
  }

  private Output kept(ExportSpec spec, JobContext context) throws Exception {
    return loader
        .reusable(spec, context.kept(ExportSpec.class))
        .orElseThrow(
            () -> JobFailure.halt(sources.retention(spec.database()).tooLate(context.run())));
  }

  @Override
  public void close() {
    sources.close();
  }
}
