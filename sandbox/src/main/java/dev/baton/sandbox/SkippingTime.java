package dev.baton.sandbox;

import io.temporal.api.enums.v1.WorkflowExecutionStatus;
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowClientOptions;
import io.temporal.common.interceptors.WorkflowClientCallsInterceptor;
import io.temporal.common.interceptors.WorkflowClientCallsInterceptorBase;
import io.temporal.common.interceptors.WorkflowClientInterceptorBase;
import io.temporal.testing.TestEnvironmentOptions;
import io.temporal.testing.TestWorkflowEnvironment;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Temporal's time-skipping server, with a clock that a test can rely on.
 *
 * <p>The SDK's own test client lets time run free until a result is back, and in that last moment
 * the server can jump to a stale timer years ahead. This client skips in steps instead, so the
 * clock ends at most a second, or 1% of the wait, past the workflow's end.
 */
final class SkippingTime implements AutoCloseable {
  private final TestWorkflowEnvironment server;
  private final WorkflowClient client;

  /** One sleeper at a time: a second would lift the lock that a running activity holds. */
  private final Lock sleeper = new ReentrantLock(true);

  SkippingTime(Instant now) {
    server =
        TestWorkflowEnvironment.newInstance(
            TestEnvironmentOptions.newBuilder().setInitialTime(now).build());
    var stepping =
        new WorkflowClientInterceptorBase() {
          @Override
          public WorkflowClientCallsInterceptor workflowClientCallsInterceptor(
              WorkflowClientCallsInterceptor next) {
            return new Stepping(next);
          }
        };
    client =
        WorkflowClient.newInstance(
            server.getWorkflowServiceStubs(),
            WorkflowClientOptions.newBuilder(server.getWorkflowClient().getOptions())
                .setInterceptors(stepping)
                .build());
  }

  WorkflowClient client() {
    return client;
  }

  Clock clock() {
    InstantSource time = () -> Instant.ofEpochMilli(server.currentTimeMillis());
    return time.withZone(ZoneOffset.UTC);
  }

  void pass(Duration time) {
    sleeper.lock();
    try {
      server.sleep(time);
    } finally {
      sleeper.unlock();
    }
  }

  @Override
  public void close() {
    server.close();
  }

  private final class Stepping extends WorkflowClientCallsInterceptorBase {
    Stepping(WorkflowClientCallsInterceptor next) {
      super(next);
    }

    @Override
    public <R> GetResultOutput<R> getResult(GetResultInput<R> input) throws TimeoutException {
      long waited = 0;
      while (isOpen(input.getWorkflowExecution().getWorkflowId())) {
        long step = Math.max(1_000, waited / 100);
        pass(Duration.ofMillis(step));
        waited += step;
      }
      return super.getResult(input);
    }

    private boolean isOpen(String id) {
      return client.newUntypedWorkflowStub(id).describe().getStatus()
          == WorkflowExecutionStatus.WORKFLOW_EXECUTION_STATUS_RUNNING;
    }
  }
}
