package dev.baton.sandbox.sql;

import static dev.baton.sandbox.ResultAssert.assertThat;
import static dev.baton.sandbox.sql.Nightly.BUILD;
import static dev.baton.sandbox.sql.Nightly.DAY;
import static dev.baton.sandbox.sql.Nightly.MONDAY;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.cloud.bigquery.JobId;
import com.google.cloud.bigquery.JobStatus;
import dev.baton.activities.bigquery.Names;
import dev.baton.ledger.Attempts;
import dev.baton.ledger.Attempts.Outcome;
import dev.baton.ledger.Signature;
import dev.baton.sandbox.Result;
import dev.baton.sandbox.Sandbox;
import dev.baton.sandbox.SandboxExtension;
import dev.baton.sandbox.bigquery.BigQueryStandIn;
import dev.baton.sandbox.bigquery.ReceivedJob;
import dev.baton.starter.Started;
import dev.baton.starter.Stopper;
import dev.baton.workflows.RunId;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** G6 and G7 for BigQuery's jobs: none runs twice, and only what may pass is retried. */
@ExtendWith(SandboxExtension.class)
class RejoinTest {
  private static final RunId RUN = RunId.parse("nightly/2027-01-04T01:00");

  private Nightly nightly;

  @BeforeEach
  void define(Sandbox sandbox) {
    nightly = new Nightly(sandbox).define(DAY);
  }

  @Test
  void aJobThatOutlivesItsAttemptsIsRejoined() {
    nightly.define(DAY, "", ", timeout: 1s");
    try (var slow = nightly.faults().holdJobs(BUILD)) {
      assertThat(nightly.run(MONDAY)).halted("totals");
      assertThat(status().getState()).isEqualTo(JobStatus.State.RUNNING);
    }

    assertThat(nightly.define(DAY).run(MONDAY)).succeeded();

    assertThat(outcomes()).containsExactly(Outcome.TIMED_OUT, Outcome.TIMED_OUT, Outcome.DONE);
    assertThat(nightly.received(BUILD)).hasSize(1);
    assertThat(nightly.published()).containsExactly(MONDAY);
  }

  @Test
  void cancellingTheRunCancelsItsJob(Sandbox sandbox) throws Exception {
    try (var slow = nightly.faults().holdJobs(BUILD)) {
      Started started = sandbox.start("nightly", MONDAY);
      slow.awaitStrike();

      new Stopper(sandbox.ledger(), sandbox.temporal())
          .cancel(RUN, new Signature("on-call", "wrong SQL"));

      assertThat(sandbox.await(started)).cancelled();
      assertThat(status().getError().getReason()).isEqualTo("stopped");
    }
    assertThat(nightly.run(MONDAY)).succeeded();
  }

  @Test
  void lostAnswersAndRefusedRequestsRunNothingTwice() {
    nightly.define(DAY, ", checks: { unique: [day] }");
    nightly.faults().failRequests(BUILD, "backendError").times(2);
    nightly.faults().loseAnswers(job -> true);

    assertThat(nightly.run(MONDAY)).succeeded();

    assertThat(nightly.received(job -> true)).hasSize(3);
    assertThat(nightly.published()).containsExactly(MONDAY);
  }

  @Test
  void aPassingErrorIsRetriedUnderTheNextId() {
    nightly.faults().failJobs(BUILD, "jobBackendError").times(2);
    nightly.faults().failJobs(ReceivedJob::isPublish, "rateLimitExceeded").times(1);

    assertThat(nightly.run(MONDAY)).succeeded();

    assertThat(nightly.received(BUILD))
        .extracting(job -> job.id().replaceFirst(".*_", ""))
        .containsExactly("1", "2", "3");
    assertThat(nightly.published()).containsExactly(MONDAY);
  }

  @Test
  void aLastingErrorHaltsAtOnceAndTheNextStartTriesAfresh() {
    try (var denied = nightly.faults().failJobs(BUILD, "accessDenied", "Access Denied: Table t")) {
      assertThat(nightly.run(MONDAY)).halted("totals").says("Access Denied: Table t");
    }
    assertThat(nightly.received(BUILD)).hasSize(1);
    assertThat(outcomes()).containsExactly(Outcome.FAILED);

    assertThat(nightly.run(MONDAY)).succeeded();
  }

  @Test
  void aTableThatWasDeletedAsksForARedo() {
    nightly.faults().failJobs(ReceivedJob::isPublish, "accessDenied").times(1);
    assertThat(nightly.run(MONDAY)).halted("totals");
    String table = "sandbox." + nightly.received(BUILD).get(0).destination();
    nightly.bigQuery().client().delete(Names.table(table));

    Result run = nightly.run(MONDAY);

    assertThat(run).halted("totals").says(table, "Redo this job");
    assertThat(nightly.redo(MONDAY)).succeeded();
  }

  private JobStatus status() {
    String id = nightly.received(BUILD).get(0).id();
    var job = JobId.newBuilder().setJob(id).setLocation(BigQueryStandIn.LOCATION).build();
    return nightly.bigQuery().client().getJob(job).getStatus();
  }

  private List<Outcome> outcomes() {
    return nightly.sandbox().ledger().attempts().of(RUN).stream()
        .map(Attempts.Entry::outcome)
        .toList();
  }
}
