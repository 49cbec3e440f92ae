package dev.baton.activities.export;

import dev.baton.activities.export.Leftovers.Todo;
import dev.baton.activities.job.JobContext;
import dev.baton.activities.job.JobKind;
import dev.baton.activities.job.Parallel;
import dev.baton.definitions.spec.ExportSpec;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Works out which pieces are still to be read, and deals them out to shards. */
record Planner(Sources sources, Staging staging, Leftovers leftovers) {

  static String reading(ExportSpec spec) {
    return spec.priority() + (spec.dataBoost() ? " with Data Boost" : "");
  }

  /**
   * @throws PastRetention if a table has to be split afresh, and it is too late for that
   */
  List<Todo> todo(ExportSpec spec, JobContext context) throws Exception {
    Split earlier = new Progress(context).latestSplit().orElse(null);
    Map<String, Todo> usable = earlier == null ? Map.of() : leftovers.of(earlier, spec, context);
    // No new transaction is needed then, and Spanner serves a living one past its retention.
    if (earlier != null
        && earlier.selection().equals(selection(spec))
        && !usable.isEmpty()
        && usable.size() == earlier.tables().size()) {
      return earlier.tables().stream().map(table -> usable.get(table.digest())).toList();
    }
    try (var snapshot = new Snapshot(sources, spec, context.run().asOf())) {
      return Parallel.map(
          snapshot.tables(),
          table -> {
            Todo begun = usable.get(snapshot.digest(table));
            if (begun != null) {
              return begun;
            }
            List<Piece> pieces = snapshot.pieces(table);
            return new Todo(pieces.get(0).of(), pieces);
          });
    }
  }

  /** Deals in turn, so that the pieces of a large table go to all the shards. */
  Split deal(List<Todo> todo, ExportSpec spec, JobContext context) throws Exception {
    List<Piece> pieces = todo.stream().flatMap(table -> table.pieces().stream()).toList();
    int shards = Math.min(pieces.size(), JobKind.Sharded.MAX_SHARDS);
    if (shards > 0) {
      staging.unmarkRead(context.run().id(), spec);
    }
    var split =
        new Split(
            context.claim().token(),
            selection(spec),
            reading(spec),
            staging.newName(context.claim()),
            shards,
            todo.stream().map(Todo::table).toList());
    Parallel.map(
        IntStream.range(0, shards).boxed().toList(),
        shard -> {
          var dealt = IntStream.iterate(shard, i -> i < pieces.size(), i -> i + shards);
          staging.putShard(split, shard, dealt.mapToObj(pieces::get).toList());
          return shard;
        });
    return new Progress(context).record(split);
  }

  private String selection(ExportSpec spec) {
    return Digest.of(sources.path(spec.database()), Selection.digest(spec));
  }
}
