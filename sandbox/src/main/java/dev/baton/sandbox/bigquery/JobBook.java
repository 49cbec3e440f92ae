package dev.baton.sandbox.bigquery;

import com.google.api.services.bigquery.model.Job;
import com.google.api.services.bigquery.model.JobConfiguration;
import com.google.api.services.bigquery.model.JobStatistics;
import com.google.api.services.bigquery.model.JobStatus;
import dev.baton.sandbox.bigquery.Fault.Stage;
import java.io.IOException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;

/** Takes each job id once, and runs the job in the background. */
final class JobBook {
  private final Queries queries;
  private final Loads loads;
  private final Faults faults;
  private final ExecutorService threads;
  private final Clock clock;
  private final Map<String, Job> jobs = new HashMap<>();
  private final Map<String, Future<?>> cancellable = new HashMap<>();
  private final List<ReceivedJob> received = new ArrayList<>();

  JobBook(Queries queries, Loads loads, Faults faults, ExecutorService threads, Clock clock) {
    this.queries = queries;
    this.loads = loads;
    this.faults = faults;
    this.threads = threads;
    this.clock = clock;
  }

  Job insert(Job job) throws InterruptedException {
    JobConfiguration work = job.getConfiguration();
    Rules.require(
        work.getLoad() != null || work.getQuery() != null, "The sandbox runs loads and queries");
    Rules.require(job.getJobReference() != null, "The sandbox takes no job without an id");
    Rules.jobId(job.getJobReference().getJobId());
    Rules.labels(work.getLabels());
    String location = job.getJobReference().getLocation();
    if (!BigQueryStandIn.LOCATION.equals(location)) {
      throw ApiError.notFound("Dataset in location " + location);
    }
    job.setStatistics(new JobStatistics().setCreationTime(clock.millis()));
    if (Boolean.TRUE.equals(work.getDryRun())) {
      queries.dryRun(work.getQuery());
      return job.setStatus(new JobStatus().setState("DONE"));
    }
    ReceivedJob asked = ReceivedJob.of(job);
    faults.meet(Stage.REQUEST, asked);
    Job running = take(job, asked);
    faults.meet(Stage.ANSWER, asked);
    return running;
  }

  synchronized Job get(String id, String location) {
    Job job = jobs.get(id);
    if (job == null || !BigQueryStandIn.LOCATION.equals(location)) {
      throw ApiError.notFound("Job " + BigQueryStandIn.PROJECT + ":" + id);
    }
    return job;
  }

  /** As in BigQuery, a job that has got far enough goes on to its end. */
  synchronized Job cancel(String id, String location) {
    Job job = get(id, location);
    Future<?> waiting = cancellable.remove(id);
    if (waiting != null) {
      waiting.cancel(true);
      var stopped = new ApiError("stopped", "Job execution was cancelled: User requested it");
      end(job.clone(), new JobStatus().setErrorResult(stopped.proto()));
    }
    return job;
  }

  synchronized List<ReceivedJob> received() {
    return List.copyOf(received);
  }

  private synchronized Job take(Job job, ReceivedJob asked) {
    if (jobs.putIfAbsent(asked.id(), job.setStatus(new JobStatus().setState("RUNNING"))) != null) {
      throw new ApiError(
          "duplicate",
          "Already Exists: Job %s:%s.%s"
              .formatted(BigQueryStandIn.PROJECT, BigQueryStandIn.LOCATION, asked.id()));
    }
    received.add(asked);
    Job own = job.clone();
    cancellable.put(asked.id(), threads.submit(() -> run(own, asked)));
    return job;
  }

  private void run(Job job, ReceivedJob asked) {
    var status = new JobStatus();
    try {
      faults.meet(Stage.RUN, asked);
      if (!commitTo(asked.id())) {
        return;
      }
      JobConfiguration work = job.getConfiguration();
      if (asked.isLoad()) {
        job.getStatistics().setLoad(loads.run(work.getLoad()));
      } else {
        job.getStatistics().setQuery(queries.run(work.getQuery()));
      }
    } catch (InterruptedException e) {
      return;
    } catch (ApiError e) {
      status.setErrorResult(e.proto());
    } catch (IOException | RuntimeException e) {
      status.setErrorResult(ApiError.invalid("Error while reading data: " + e).proto());
    }
    end(job, status);
  }

  private synchronized boolean commitTo(String id) {
    return cancellable.remove(id) != null;
  }

  private synchronized void end(Job job, JobStatus status) {
    cancellable.remove(job.getJobReference().getJobId());
    jobs.put(job.getJobReference().getJobId(), job.setStatus(status.setState("DONE")));
  }
}
