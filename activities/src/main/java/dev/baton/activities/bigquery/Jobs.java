package dev.baton.activities.bigquery;

import com.google.cloud.bigquery.BigQuery;
import com.google.cloud.bigquery.BigQueryError;
import com.google.cloud.bigquery.BigQueryException;
import com.google.cloud.bigquery.Job;
import com.google.cloud.bigquery.JobConfiguration;
import com.google.cloud.bigquery.JobId;
import com.google.cloud.bigquery.JobInfo;
import com.google.cloud.bigquery.JobStatistics.QueryStatistics;
import com.google.cloud.bigquery.JobStatus;
import com.google.cloud.bigquery.QueryJobConfiguration;
import com.google.common.base.Throwables;
import dev.baton.activities.job.JobContext;
import dev.baton.activities.job.JobFailure;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs BigQuery jobs under ids that any attempt can work out, so that none is run twice. Each
 * {@code what} ends the sentence "BigQuery did not ...".
 */
final class Jobs {
  private static final Logger LOG = LoggerFactory.getLogger(Jobs.class);
  private static final long MIN_PAUSE_MILLIS = 5;
  private static final long MAX_PAUSE_MILLIS = 2000;

  /** What to do about a job that an earlier attempt has seen through. */
  enum IfSucceeded {
    KEEP,
    RUN_AGAIN
  }

  private final BigQuery client;
  private final WarehouseSettings settings;

  Jobs(BigQuery client, WarehouseSettings settings) {
    this.client = client;
    this.settings = settings;
  }

  /**
   * Goes through {@code key_1}, {@code key_2}, ... to the first job that is running or absent, and
   * sees it to its end. Only a failure that this call has waited for is thrown, so a later attempt
   * tries afresh and this one does not loop.
   */
  Job run(JobContext context, String what, String key, JobConfiguration work, IfSucceeded old)
      throws InterruptedException {
    for (int n = 1; ; n++) {
      String id = key + "_" + n;
      try {
        Job found = call(what, () -> find(id));
        if (found != null && isDone(found)) {
          if (error(found) == null && old == IfSucceeded.KEEP) {
            return found;
          }
          continue;
        }
        if (found == null) {
          call(what, () -> insert(id, work));
        }
        Job ended = await(what, id);
        BigQueryError error = error(ended);
        if (error == null) {
          return ended;
        }
        // A job that a cancelled attempt asked to stop takes a while to do so.
        if (found == null || !Failures.reason(error).equals("stopped")) {
          throw failure(what, ended, error);
        }
      } catch (InterruptedException | RuntimeException e) {
        // An interrupt inside a request can come out of the client as an error that hides it.
        cancelIfAsked(context, id);
        throw e;
      }
    }
  }

  @Nullable Job find(String id) {
    return client.getJob(jobId(id));
  }

  /** Returns whether the id was free, as far as the client lets on. */
  boolean insert(String id, JobConfiguration work) {
    try {
      client.create(JobInfo.of(jobId(id), work));
      return true;
    } catch (BigQueryException e) {
      if (e.getCode() != 409) {
        throw e;
      }
      return false;
    }
  }

  /** Polls at a twentieth of the time waited so far, which is all that polling adds to a job. */
  Job await(String what, String id) throws InterruptedException {
    long began = System.nanoTime();
    while (true) {
      Job job = call(what, () -> find(id));
      if (job == null) {
        throw JobFailure.retry(
            "BigQuery did not %s: it cannot find the job %s in %s. Check baton.bigquery.location."
                .formatted(what, id, settings.location()));
      }
      if (isDone(job)) {
        return job;
      }
      long waited = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - began);
      Thread.sleep(Math.min(MAX_PAUSE_MILLIS, Math.max(MIN_PAUSE_MILLIS, waited / 20)));
    }
  }

  /** Makes a request. The client reports an interrupt as an error of its own, which is undone. */
  static <T extends @Nullable Object> T call(String what, Supplier<T> request)
      throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    try {
      return request.get();
    } catch (BigQueryException e) {
      if (Thread.interrupted() || Throwables.getRootCause(e) instanceof InterruptedException) {
        throw new InterruptedException();
      }
      throw Failures.ofRequest(what, e);
    }
  }

  JobFailure failure(String what, Job job, BigQueryError error) {
    String name = settings.project() + ":" + settings.location() + "." + job.getJobId().getJob();
    return Failures.ofJob(what, name, error, () -> analysis(job.getConfiguration()));
  }

  void cancelIfAsked(JobContext context, String id) {
    if (!context.cancelled()) {
      return;
    }
    // The client sends nothing from a thread that is still marked as interrupted.
    boolean unused = Thread.interrupted();
    try {
      client.cancel(jobId(id));
    } catch (BigQueryException e) {
      LOG.warn("The BigQuery job {} could not be cancelled: {}", id, Failures.reason(e.getError()));
    }
  }

  static @Nullable BigQueryError error(Job job) {
    return job.getStatus().getError();
  }

  static long bytesBilled(Job job) {
    return job.getStatistics() instanceof QueryStatistics query
            && query.getTotalBytesBilled() != null
        ? query.getTotalBytesBilled()
        : 0;
  }

  /** A dry run reads no row, so what it says is safe to show. */
  private Optional<String> analysis(JobConfiguration work) {
    if (work instanceof QueryJobConfiguration query) {
      try {
        JobId unnamed = JobId.newBuilder().setRandomJob().setLocation(settings.location()).build();
        client.create(JobInfo.of(unnamed, query.toBuilder().setDryRun(true).build()));
      } catch (BigQueryException e) {
        return e.getCode() == 400 ? Optional.ofNullable(e.getMessage()) : Optional.empty();
      }
    }
    return Optional.empty();
  }

  private static boolean isDone(Job job) {
    return JobStatus.State.DONE.equals(job.getStatus().getState());
  }

  private JobId jobId(String id) {
    return JobId.newBuilder()
        .setProject(settings.project())
        .setLocation(settings.location())
        .setJob(id)
        .build();
  }
}
