package dev.baton.activities.export;

import static java.util.stream.Collectors.groupingBy;

import dev.baton.activities.job.JobContext;
import dev.baton.activities.job.Parallel;
import dev.baton.definitions.spec.ExportSpec;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Finds what an earlier attempt left that is still of use. */
record Leftovers(Staging staging, PieceReader reader) {

  /** A table's partitioning, and those of its pieces that are yet to be read. */
  record Todo(Partitioning table, List<Piece> pieces) {}

  /** By the table's digest. A table that is missing here must be split and read afresh. */
  Map<String, Todo> of(Split earlier, ExportSpec spec, JobContext context) throws Exception {
    var tally = new Progress(context).tally();
    var files = staging.names(context.claim());
    int shards = earlier.reading().equals(Planner.reading(spec)) ? earlier.shards() : 0;
    Map<Partitioning, List<Piece>> unread =
        Parallel.map(IntStream.range(0, shards).boxed().toList(), i -> staging.shard(earlier, i))
            .stream()
            .flatMap(shard -> shard.orElse(List.of()).stream())
            .filter(piece -> !tally.isStaged(piece))
            .collect(groupingBy(Piece::of));
    var alive = new HashMap<String, Boolean>();
    var usable = new HashMap<String, Todo>();
    for (Partitioning table : earlier.tables()) {
      var staged = tally.staged(table);
      var left = unread.getOrDefault(table, List.of());
      // A lifecycle rule may have deleted files since they were recorded.
      boolean intact =
          staged.size() + left.size() == table.pieces()
              && staged.stream().allMatch(s -> s.file() == null || files.contains(s.file()));
      if (tally.isLoaded(table)
          || (intact
              && (left.isEmpty()
                  || alive.computeIfAbsent(
                      table.snapshot(), snapshot -> reader.isAlive(left.get(0), spec))))) {
        usable.put(table.digest(), new Todo(table, left));
      }
    }
    return usable;
  }
}
