package dev.baton.activities.export;

import dev.baton.activities.job.JobContext;
import dev.baton.activities.job.JobFailure;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** An export's savepoints. Only what is recorded here counts, whatever the bucket holds. */
final class Progress {
  /** A finished piece. An empty one needs no file, unless it is its table's first. */
  record Staged(@Nullable String file, long rows) {}

  /** A table that is in BigQuery, with as many rows as were read. */
  record Loaded(String table, long rows) {}

  private final JobContext context;

  Progress(JobContext context) {
    this.context = context;
  }

  Split record(Split split) throws Exception {
    return context.savepoint(splitLabel(), Split.class, () -> split);
  }

  Split split() throws Exception {
    return context.savepoint(
        splitLabel(),
        Split.class,
        () -> {
          throw JobFailure.splitAgain("This attempt has not split the export.");
        });
  }

  Optional<Split> latestSplit() {
    return context.savepoints("split/", Split.class).values().stream()
        .max(Comparator.comparingInt(Split::attempt));
  }

  void stage(Piece piece, Callable<Staged> read) throws Exception {
    context.savepoint(label(piece.of(), piece.index()), Staged.class, read);
  }

  Loaded load(Partitioning table, Callable<Loaded> load) throws Exception {
    return context.savepoint("loaded/" + table.id(), Loaded.class, load);
  }

  Tally tally() {
    return new Tally(
        context.savepoints("staged/", Staged.class), context.savepoints("loaded/", Loaded.class));
  }

  /** What was finished when it was taken. */
  record Tally(Map<String, Staged> staged, Map<String, Loaded> loaded) {
    boolean isStaged(Piece piece) {
      return staged.containsKey(label(piece.of(), piece.index()));
    }

    boolean isLoaded(Partitioning table) {
      return loaded.containsKey("loaded/" + table.id());
    }

    List<Staged> staged(Partitioning table) {
      var found = new ArrayList<Staged>();
      for (int index = 0; index < table.pieces(); index++) {
        Optional.ofNullable(staged.get(label(table, index))).ifPresent(found::add);
      }
      return found;
    }
  }

  private String splitLabel() {
    return "split/" + context.claim().token();
  }

  private static String label(Partitioning table, int index) {
    return "staged/" + table.id() + "/" + index;
  }
}
