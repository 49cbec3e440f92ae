package dev.baton.sandbox.bigquery;

import dev.baton.sandbox.bigquery.Fault.Effect;
import dev.baton.sandbox.bigquery.Fault.Stage;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** The ways in which the stand-in can be made to misbehave. A reason is one of BigQuery's. */
public final class Faults {
  /** Closes the connection in place of an answer. */
  static final class LostAnswer extends RuntimeException {}

  private final List<Fault> faults = new CopyOnWriteArrayList<>();

  Faults() {}

  /** Refuses to take the job, which leaves its id free. */
  public Fault failRequests(Predicate<ReceivedJob> which, String reason) {
    return add(Stage.REQUEST, which, failWith(reason, "Injected " + reason));
  }

  /** Takes the job, and ends it with an error. */
  public Fault failJobs(Predicate<ReceivedJob> which, String reason) {
    return failJobs(which, reason, "Injected " + reason);
  }

  public Fault failJobs(Predicate<ReceivedJob> which, String reason, String message) {
    return add(Stage.RUN, which, failWith(reason, message));
  }

  /** Takes the job, and does not say so. */
  public Fault loseAnswers(Predicate<ReceivedJob> which) {
    return add(
        Stage.ANSWER,
        which,
        closed -> {
          throw new LostAnswer();
        });
  }

  /** Keeps the request from arriving, as from a worker that has stalled. */
  public Fault holdRequests(Predicate<ReceivedJob> which) {
    return add(Stage.REQUEST, which, CountDownLatch::await);
  }

  /** Keeps the job running. */
  public Fault holdJobs(Predicate<ReceivedJob> which) {
    return add(Stage.RUN, which, CountDownLatch::await);
  }

  public Fault delayJobs(Predicate<ReceivedJob> which, Duration delay) {
    return add(Stage.RUN, which, closed -> closed.await(delay.toMillis(), TimeUnit.MILLISECONDS));
  }

  /** Ends every fault. */
  public void clear() {
    faults.forEach(Fault::close);
    faults.clear();
  }

  void meet(Stage stage, ReceivedJob job) throws InterruptedException {
    for (Fault fault : faults) {
      fault.meet(stage, job);
    }
  }

  private static Effect failWith(String reason, String message) {
    return closed -> {
      throw new ApiError(reason, message);
    };
  }

  private Fault add(Stage stage, Predicate<ReceivedJob> which, Effect effect) {
    Fault fault = new Fault(stage, which, effect);
    faults.add(fault);
    return fault;
  }
}
