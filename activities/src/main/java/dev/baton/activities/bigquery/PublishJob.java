package dev.baton.activities.bigquery;

import com.google.cloud.bigquery.BigQueryError;
import com.google.cloud.bigquery.Job;
import com.google.cloud.bigquery.QueryJobConfiguration;
import com.google.cloud.bigquery.TableId;
import dev.baton.activities.job.JobContext;
import dev.baton.activities.job.JobFailure;
import org.jspecify.annotations.Nullable;

/**
 * The one BigQuery job of a numbered publish. Once it has ended its id is spent, so the same
 * request from a stalled worker is a duplicate and moves nothing.
 */
final class PublishJob {
  private static final String NOTHING = "SELECT 'This publish was refused.'";

  /** How it ended: with no failure if it published. */
  record End(@Nullable JobFailure failure, long bytesBilled) {}

  private final Warehouse warehouse;
  private final JobContext context;
  private final Query query;
  private final String id;

  PublishJob(Warehouse warehouse, JobContext context, TableId target, int number, Query query) {
    this.warehouse = warehouse;
    this.context = context;
    this.query = query;
    this.id = Warehouse.key(target, query.sql()) + "_" + number;
  }

  /** Starts it unless someone has, and waits for its end. If this throws, it has not ended. */
  End finish() throws InterruptedException {
    JobFailure refusal = null;
    try {
      insert(query);
    } catch (JobFailure e) {
      if (e.next() != JobFailure.Next.HALT) {
        throw e;
      }
      // The id is still free, and a stalled worker could use it after the next publish.
      insert(new Query(query.what(), NOTHING, null));
      refusal = e;
    }
    Job job = warehouse.jobs().await(query.what(), id);
    BigQueryError error = Jobs.error(job);
    if (job.<QueryJobConfiguration>getConfiguration().getQuery().equals(NOTHING)) {
      String byAnother = "BigQuery did not " + query.what() + ": it refused another worker.";
      return new End(refusal != null ? refusal : JobFailure.retry(byAnother), 0);
    }
    return new End(
        error == null ? null : warehouse.jobs().failure(query.what(), job, error),
        Jobs.bytesBilled(job));
  }

  void cancelIfAsked() {
    warehouse.jobs().cancelIfAsked(context, id);
  }

  private void insert(Query work) throws InterruptedException {
    var statement = warehouse.statement(context, work).build();
    Jobs.call(query.what(), () -> warehouse.jobs().insert(id, statement));
  }
}
