package dev.baton.activities.bigquery;

import static java.util.stream.Collectors.joining;

import com.google.cloud.bigquery.Field;
import com.google.cloud.bigquery.LegacySQLTypeName;
import com.google.cloud.bigquery.Table;
import com.google.cloud.bigquery.TableId;
import dev.baton.activities.job.JobContext;
import dev.baton.activities.job.JobFailure;
import dev.baton.ledger.Publishes;
import dev.baton.ledger.Publishes.Publish;
import dev.baton.ledger.Publishes.State;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Moves stable names, and only forward. A fencing token cannot stop a request that is on its way to
 * BigQuery. So the ledger numbers the publishes of a target, each number is one BigQuery job, and
 * whoever wants the next number first sees that job to its end.
 */
public final class Publisher {
  private final Warehouse warehouse;
  private final Publishes publishes;

  public Publisher(Warehouse warehouse, Publishes publishes) {
    this.warehouse = warehouse;
    this.publishes = publishes;
  }

  /** Points the view of that name, in the published dataset, at a table of this run. */
  public Published view(JobContext context, String name, TableId source)
      throws InterruptedException {
    TableId view = target(name);
    return publish(context, view, new ViewMove(view, source, Labels.ofOwner(context)), null, 0);
  }

  /** Replaces the business date's rows in the table of that name, which is created if absent. */
  public Published partition(
      JobContext context, String name, Built source, @Nullable Long maxBytesBilled)
      throws InterruptedException {
    long billed = requireOneDate(context, source, maxBytesBilled);
    TableId table = target(name);
    var move =
        new PartitionMove(
            warehouse.client(),
            table,
            source,
            context.run().businessDate(),
            Labels.ofOwner(context));
    return publish(context, table, move, maxBytesBilled, billed);
  }

  private Published publish(
      JobContext context, TableId target, Move move, @Nullable Long cap, long billed)
      throws InterruptedException {
    String path = Names.path(target);
    String what = "publish " + path;
    // What is read below holds for as long as the next number is free, which begin() tests.
    while (true) {
      Publish last = publishes.last(path).orElse(null);
      if (last != null && last.state() == State.OPEN) {
        var left = new Query(what, last.statement(), cap);
        end(path, last.number(), new PublishJob(warehouse, context, target, last.number(), left));
      }
      Table existing = Jobs.call(what, () -> warehouse.client().getTable(target));
      if (existing != null) {
        requireOwner(context, existing);
      }
      Publish shown = publishes.shown(path, move.part()).orElse(null);
      if (shown != null && isNewer(shown, context)) {
        return new Published(target, Optional.of(shown.run()), billed);
      }
      if (shown != null && existing != null && shown.statement().equals(move.statement())) {
        return new Published(target, Optional.empty(), billed);
      }
      int number = last == null ? 1 : last.number() + 1;
      if (move.prepare(existing)
          && publishes.begin(context.claim(), path, number, move.part(), move.statement())) {
        var own = new Query(what, move.statement(), cap);
        long cost =
            finishOwn(path, number, new PublishJob(warehouse, context, target, number, own));
        return new Published(target, Optional.empty(), billed + cost);
      }
    }
  }

  private long finishOwn(String path, int number, PublishJob job) throws InterruptedException {
    try {
      PublishJob.End end = end(path, number, job);
      if (end.failure() != null) {
        throw end.failure();
      }
      return end.bytesBilled();
    } catch (InterruptedException | RuntimeException e) {
      job.cancelIfAsked();
      throw e;
    }
  }

  private PublishJob.End end(String path, int number, PublishJob job) throws InterruptedException {
    PublishJob.End end = job.finish();
    publishes.end(path, number, end.failure() == null ? State.PUBLISHED : State.FAILED);
    return end;
  }

  /** Generations count only within one job, and a name can be handed to another. */
  private static boolean isNewer(Publish shown, JobContext context) {
    Instant asOf = context.run().asOf();
    return shown.asOf().isAfter(asOf)
        || (shown.run().equals(context.run().id())
            && shown.job().equals(context.claim().job())
            && shown.generation() > context.claim().generation());
  }

  /** The labels, not the ledger, say whose it is, so that what Baton never made is safe too. */
  private static void requireOwner(JobContext context, Table target) {
    Map<String, String> mine = Labels.ofOwner(context);
    Map<String, String> labels = target.getLabels();
    if (labels.entrySet().containsAll(mine.entrySet())) {
      return;
    }
    TableId id = target.getTableId();
    throw JobFailure.halt(
        "%s %s. Publish under another name, or hand it to this job: bq update %s %s:%s.%s"
            .formatted(
                Names.path(id),
                labels.containsKey(Labels.PIPELINE)
                    ? "belongs to the job %s of the pipeline %s"
                        .formatted(labels.get(Labels.JOB), labels.get(Labels.PIPELINE))
                    : "exists, and Baton did not make it",
                mine.entrySet().stream()
                    .map(label -> "--set_label " + label.getKey() + ":" + label.getValue())
                    .collect(joining(" ")),
                id.getProject(),
                id.getDataset(),
                id.getTable()));
  }

  /** A query may supply the partition's column itself. Returns the bytes billed for looking. */
  private long requireOneDate(JobContext context, Built source, @Nullable Long cap)
      throws InterruptedException {
    Field date = PartitionMove.find(source.columns(), PartitionMove.COLUMN).orElse(null);
    if (date == null) {
      return 0;
    }
    String mend =
        " Rename the column, or leave it out and Baton adds it. See " + source.path() + ".";
    if (!date.getType().equals(LegacySQLTypeName.DATE) || date.getMode() == Field.Mode.REPEATED) {
      throw JobFailure.halt("To publish a partition, business_date must be a DATE." + mend);
    }
    String sql =
        "SELECT COUNTIF(business_date IS DISTINCT FROM @business_date) FROM "
            + Names.quote(source.table());
    Counts strays =
        warehouse.count(context, source.table(), new Query("check business_date", sql, cap));
    if (strays.values().get(0) > 0) {
      throw JobFailure.halt(
          "This run publishes only the partition of %s, but business_date differs in %d of its rows."
                  .formatted(context.run().businessDate(), strays.values().get(0))
              + mend);
    }
    return strays.bytesBilled();
  }

  private TableId target(String name) {
    return TableId.of(
        warehouse.settings().project(), warehouse.settings().publishedDataset(), name);
  }
}
