package dev.baton.ledger.retention;

import dev.baton.ledger.Db;
import dev.baton.workflows.RunId;
import java.time.Instant;
import java.util.List;

/** The staged files of runs that ended before a time. */
public final class OldExports {
  private final Db db;
  private final Instant before;

  public OldExports(Db db, Instant before) {
    this.db = db;
    this.before = before;
  }

  /**
   * Has the files deleted if their run is old and no export of it may go on with them.
   *
   * @param folder the run's id without its colons
   * @return how many were deleted
   */
  public int delete(String folder, List<String> files, Removal removal) {
    return db.transaction(
        () -> {
          List<String> run =
              db.sql(
                      "SELECT id FROM runs WHERE pipeline = ? AND replace(id, ':', '') = ?",
                      RunId.parse(folder).pipeline(),
                      folder)
                  .query((row, n) -> row.getString("id"))
                  .list();
          Old.hold(db, run);
          if (!isOver(run)) {
            return 0;
          }
          Old.remove(removal, files);
          return files.size();
        });
  }

  private boolean isOver(List<String> run) {
    return db.sql(
            """
            SELECT EXISTS (SELECT FROM runs r WHERE id = ANY (?) AND %s AND NOT EXISTS (
              SELECT FROM (SELECT run_id, name AS job, generation FROM jobs
                           WHERE run_id = r.id AND kind = 'export' AND token > 0) t
              WHERE NOT %s))
            """
                .formatted(Old.RUN, Old.GENERATION),
            run,
            before)
        .query(Boolean.class)
        .single();
  }
}
