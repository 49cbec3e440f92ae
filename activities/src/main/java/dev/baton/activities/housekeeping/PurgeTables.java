package dev.baton.activities.housekeeping;

import dev.baton.activities.bigquery.Names;
import dev.baton.activities.bigquery.Warehouse;
import dev.baton.activities.job.Parallel;
import dev.baton.ledger.Ledger;
import dev.baton.ledger.retention.OldTables;
import dev.baton.ledger.retention.Removal;
import dev.baton.workflows.RunId;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Deletes the BigQuery tables of old runs. */
public final class PurgeTables extends Chore {
  private final Ledger ledger;
  private final @Nullable Warehouse warehouse;

  public PurgeTables(Ledger ledger, @Nullable Warehouse warehouse) {
    this.ledger = ledger;
    this.warehouse = warehouse;
  }

  @Override
  String removeBefore(Instant before) throws InterruptedException {
    if (warehouse == null) {
      throw lacking("baton.bigquery.project", "BigQuery to purge tables from");
    }
    Removal removal = paths -> Parallel.each(paths, path -> warehouse.delete(Names.table(path)));
    OldTables old = ledger.oldTables(before);
    long deleted = 0;
    for (RunId run : old.runs()) {
      old.condemn(run);
      int batch;
      do {
        stopIfInterrupted();
        batch = old.deleteSome(run, removal);
        deleted += batch;
      } while (batch > 0);
    }
    return count(deleted, "tables") + " deleted";
  }
}
