package dev.baton.sandbox.conductor;

import static dev.baton.sandbox.ResultAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.ledger.Attempts;
import dev.baton.ledger.Attempts.Outcome;
import dev.baton.starter.Started;
import dev.baton.workflows.job.JobCall;
import io.temporal.common.converter.DefaultDataConverter;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** G7, and retry policies. */
class RetryTest extends ConductorCase {
  @Test
  void aJobThatTimesOutIsTriedOnceMoreWithDoubleTheTime() {
    pipeline("stuck: { timeout: 1s, CALL(stuck) }");
    service.hold("/stuck");

    assertThat(sandbox.run("p", DAY)).halted("stuck").says("timeout is 1s", "last try had 2s");

    assertThat(timeLimits()).containsExactly(Duration.ofSeconds(1), Duration.ofSeconds(2));
    assertThat(outcomes()).containsExactly(Outcome.TIMED_OUT, Outcome.TIMED_OUT);
  }

  @Test
  void aTimeoutThatTheLongerTryMendsDoesNotHalt() throws Exception {
    pipeline("slow: { timeout: 1s, retry: { attempts: 1 }, CALL(slow) }");
    service.hold("/slow");

    Started started = sandbox.start("p", DAY);
    service.awaitCalls("/slow", 2);
    service.release("/slow");

    assertThat(sandbox.await(started)).succeeded();
    assertThat(outcomes()).containsExactly(Outcome.TIMED_OUT, Outcome.DONE);
  }

  @Test
  void doublingCanBeTurnedOff() {
    pipeline("stuck: { timeout: 1s, retry: { doublings: 0 }, CALL(stuck) }");
    service.hold("/stuck");

    assertThat(sandbox.run("p", DAY)).halted("stuck");
    assertThat(timeLimits()).containsExactly(Duration.ofSeconds(1));
  }

  @Test
  void errorsAreRetriedWithGrowingWaitsUntilTheAttemptsAreUsedUp() {
    pipeline("flaky: { retry: { attempts: 4, backoff: 10m, maxBackoff: 30m }, CALL(flaky) }");
    service.fail("/flaky", 503);

    assertThat(sandbox.run("p", DAY)).halted("flaky").says("503");

    List<Attempts.Entry> attempts = sandbox.ledger().attempts().of(RUN);
    assertThat(attempts)
        .map(
            a ->
                Duration.between(attempts.get(0).startedAt(), a.startedAt())
                    .plusSeconds(5)
                    .toMinutes())
        .containsExactly(0L, 10L, 30L, 60L);
  }

  @Test
  void anErrorThatNoRetryCanMendHaltsAtOnce() {
    pipeline("wrong: { CALL(wrong) }");
    service.fail("/wrong", 400);

    assertThat(sandbox.run("p", DAY)).halted("wrong");
    assertThat(called()).containsExactly("wrong");
  }

  private List<Outcome> outcomes() {
    return sandbox.ledger().attempts().of(RUN).stream().map(Attempts.Entry::outcome).toList();
  }

  private List<Duration> timeLimits() {
    return sandbox.temporal().fetchHistory(RUN.toString()).getEvents().stream()
        .map(event -> event.getActivityTaskScheduledEventAttributes())
        .filter(task -> task.getActivityType().getName().equals("http"))
        .map(
            task ->
                DefaultDataConverter.STANDARD_INSTANCE.fromPayload(
                    task.getInput().getPayloads(0), JobCall.class, JobCall.class))
        .map(JobCall::timeLimit)
        .toList();
  }
}
