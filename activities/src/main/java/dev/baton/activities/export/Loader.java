package dev.baton.activities.export;

import dev.baton.activities.bigquery.Built;
import dev.baton.activities.bigquery.Names;
import dev.baton.activities.bigquery.Published;
import dev.baton.activities.bigquery.Publisher;
import dev.baton.activities.bigquery.Warehouse;
import dev.baton.activities.export.Progress.Loaded;
import dev.baton.activities.export.Progress.Staged;
import dev.baton.activities.job.JobContext;
import dev.baton.activities.job.JobFailure;
import dev.baton.activities.job.Kept;
import dev.baton.activities.job.Parallel;
import dev.baton.definitions.spec.ExportSpec;
import dev.baton.ledger.Output;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;

/** An export's part in BigQuery: loading, checking and publishing its tables. */
record Loader(Staging staging, Warehouse warehouse, Publisher publisher) {

  Output load(List<Partitioning> tables, ExportSpec spec, JobContext context) throws Exception {
    var progress = new Progress(context);
    var tally = progress.tally();
    List<Loaded> loaded =
        Parallel.map(
            tables, table -> progress.load(table, () -> load(table, tally.staged(table), context)));
    var paths = new HashMap<String, String>();
    for (int i = 0; i < tables.size(); i++) {
      String name = spec.database() + "." + tables.get(i).table();
      paths.put(name.toLowerCase(Locale.ROOT), loaded.get(i).table());
    }
    long rows = loaded.stream().mapToLong(Loaded::rows).sum();
    return new Output(summary(paths.size(), rows), paths, rows, null);
  }

  private Loaded load(Partitioning table, List<Staged> pieces, JobContext context)
      throws InterruptedException {
    if (pieces.size() != table.pieces()) {
      throw JobFailure.splitAgain("Not every partition of " + table.table() + " has been read.");
    }
    var files = pieces.stream().map(Staged::file).filter(Objects::nonNull).map(staging::uri);
    var target = warehouse.runTable(context.claim(), table.id(), TargetNames.table(table.table()));
    Built built = warehouse.load(context, target, files.toList());
    long read = pieces.stream().mapToLong(Staged::rows).sum();
    if (built.rows() != read) {
      throw JobFailure.halt(
          "%d rows of %s were read, but %s has %d. Nothing was published. Redo this job."
              .formatted(read, table.table(), built.path(), built.rows()));
    }
    return new Loaded(built.path(), read);
  }

  /** The earlier generation's output, if it holds what the spec asks for and is all still there. */
  Optional<Output> reusable(ExportSpec spec, Optional<Kept<ExportSpec>> kept) throws Exception {
    if (kept.isEmpty() || !Selection.digest(kept.get().spec()).equals(Selection.digest(spec))) {
      return Optional.empty();
    }
    var paths = kept.get().output().tables();
    try {
      var tables = Parallel.map(paths.values(), path -> warehouse.describe(Names.table(path)));
      long rows = tables.stream().mapToLong(Built::rows).sum();
      String summary =
          summary(paths.size(), rows) + ", reused from the kept export: as_of is past retention";
      return Optional.of(new Output(summary, paths, rows, null));
    } catch (JobFailure failure) {
      if (failure.next() == JobFailure.Next.HALT) {
        return Optional.empty();
      }
      throw failure;
    }
  }

  /** Moves the views, and returns the output with a word on any that stay on a newer run. */
  Output publish(Output output, JobContext context) throws Exception {
    List<Published> views =
        Parallel.map(
            output.tables().entrySet(),
            table -> {
              String view =
                  Names.join(context.run().id().pipeline(), TargetNames.table(table.getKey()));
              return publisher.view(context, view, Names.table(table.getValue()));
            });
    return views.stream()
        .flatMap(view -> view.supersededBy().stream())
        .findFirst()
        .map(newer -> output.summary() + "; views stay on the newer " + newer)
        .map(summary -> new Output(summary, output.tables(), output.rows(), null))
        .orElse(output);
  }

  private static String summary(int tables, long rows) {
    return String.format(
        Locale.ROOT,
        "%,d table%s, %,d row%s",
        tables,
        tables == 1 ? "" : "s",
        rows,
        rows == 1 ? "" : "s");
  }
}
