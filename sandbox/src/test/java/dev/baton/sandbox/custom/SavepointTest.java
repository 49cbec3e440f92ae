package dev.baton.sandbox.custom;

import static dev.baton.sandbox.ResultAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.baton.activities.job.JobContext;
import dev.baton.activities.job.JobFailure;
import dev.baton.ledger.Attempts.Outcome;
import dev.baton.ledger.LostClaim;
import dev.baton.ledger.Output;
import dev.baton.ledger.Saved;
import dev.baton.sandbox.Result;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;

class SavepointTest extends CustomCase {
  private record Receipt(String id, List<Long> lines, BigDecimal total, ZonedDateTime at) {}

  private record Before(String id) {}

  private record After(String id, long count) {}

  private static final Receipt RECEIPT =
      new Receipt(
          "é\0😀",
          List.of(1L, 2L),
          new BigDecimal("1.10"),
          ZonedDateTime.parse("2027-01-04T01:00+09:00[Asia/Tokyo]"));

  @Test
  void aFinishedBlockIsNotRunAgainUntilARedo() {
    Result result =
        run(
            (spec, job) -> {
              var receipt = job.savepoint("record", () -> ran("record", RECEIPT));
              long count = job.savepoint("long", () -> ran("long", 5L));
              String none = job.savepoint("null", () -> ran("null", (String) null));
              long[] ids = job.savepoint("array", () -> ran("array", new long[] {7}));
              job.savepoint("void", () -> seen.add(seen.size(), "void"));
              job.savepoint(
                  "crash",
                  () -> {
                    seen.add("crash");
                    if (job.claim().token() == 1) {
                      throw new IOException();
                    }
                  });
              return Output.of(
                  Arrays.asList(receipt.equals(RECEIPT), count, none, ids[0]).toString());
            });

    assertThat(result.output("work").summary()).isEqualTo("[true, 5, null, 7]");
    assertThat(seen).containsExactly("record", "long", "null", "array", "void", "crash", "crash");

    seen.clear();
    assertThat(sandbox.redo("p", DAY, "work")).succeeded();
    assertThat(seen).containsExactly("record", "long", "null", "array", "void", "crash");
  }

  @Test
  @SuppressWarnings("unchecked") // The compiler objects to these as well.
  void aValueThatARetryWouldGetWrongHaltsTheFirstAttempt() {
    assertHalts(job -> job.savepoint("a", () -> List.of(1L)), "\"a\" is a java.util.List that");
    assertHalts(job -> job.savepoint("a", () -> List.of(RECEIPT)), "not come back equal");
    assertHalts(job -> job.savepoint("a", () -> Map.of(1, "one")), "not come back equal");
    assertHalts(job -> job.savepoint("a", () -> new Object()), "not come back equal");
    assertHalts(job -> job.savepoint("a", () -> "\ud800"), "not come back equal");
    assertHalts(job -> job.pipelineSavepoint("a", () -> List.of(1L)), "not come back equal");
    assertHalts(job -> job.savepoint("a", () -> "x".repeat(Saved.MAX_BYTES - 1)), "of 4 MiB");
    assertHalts(job -> job.savepoint("a\0", () -> 1), "one line of 1 to 200 characters");
    assertHalts(job -> job.savepoint("a".repeat(201), () -> 1), "one line of 1 to 200 characters");

    String largest = "x".repeat(Saved.MAX_BYTES - 2);
    assertThat(run((spec, job) -> Output.of(job.savepoint("a", () -> largest)))).succeeded();
  }

  @Test
  void aTypeThatChangedBetweenAttemptsHaltsRatherThanInventAValue() {
    assertHalts(
        job -> {
          job.savepoint("a", () -> new Before("x"));
          throw JobFailure.halt("Deploy.");
        },
        "Deploy.");
    assertHalts(job -> job.savepoint("a", () -> new After("x", 1)), "stored as another type");
  }

  @Test
  void aLabelReachedTwiceHaltsInEachAttempt() {
    for (int start = 0; start < 2; start++) {
      assertHalts(
          job -> {
            for (String item : List.of("first", "second")) {
              job.savepoint("send", () -> seen.add(item));
            }
          },
          "\"send\" is reached twice");
    }
    assertThat(seen).containsExactly("first");
  }

  @Test
  void aJobMayTryAFailedBlockAgainItself() {
    Callable<String> failing =
        () -> {
          throw new IOException();
        };

    Result result =
        run(
            (spec, job) -> {
              seen.add(catchThrowable(() -> job.savepoint("a", failing)).getClass());
              seen.add(catchThrowable(() -> job.pipelineSavepoint("a", failing)).getClass());
              return Output.of(
                  job.savepoint("a", () -> "x") + job.pipelineSavepoint("a", () -> "y"));
            });

    assertThat(result.output("work").summary()).isEqualTo("xy");
    assertThat(seen).containsExactly(IOException.class, IOException.class);
  }

  @Test
  void anAttemptThatTimedOutRecordsAndBeginsNothingThoughItStillHoldsItsJob() {
    define("timeout: 2s, retry: { attempts: 1 },");

    Result result =
        run(
            (spec, job) -> {
              if (job.claim().token() > 1) {
                return Output.of(
                    job.savepoint("a", () -> "whole") + job.pipelineSavepoint("b", () -> " too"));
              }
              Callable<String> late =
                  () -> {
                    outstay();
                    return "half";
                  };
              Callable<String> outer =
                  () -> {
                    seen.add(catchThrowable(() -> job.savepoint("a", late)).getClass());
                    return "half";
                  };
              seen.add(catchThrowable(() -> job.pipelineSavepoint("b", outer)).getClass());
              seen.add(catchThrowable(() -> job.savepoint("c", () -> seen.add("c"))).getClass());
              return Output.of("late");
            });

    assertThat(result.output("work").summary()).isEqualTo("whole too");
    assertThat(seen).containsExactly(LostClaim.class, LostClaim.class, LostClaim.class);
    assertThat(outcomes()).containsExactly(Outcome.TIMED_OUT, Outcome.DONE);
  }

  private interface Body {
    void run(JobContext job) throws Exception;
  }

  private void assertHalts(Body body, String saying) {
    int before = outcomes().size();
    Result result =
        run(
            (spec, job) -> {
              body.run(job);
              return Output.of("passed");
            });
    assertThat(result).halted("work").says(saying);
    assertThat(outcomes()).hasSize(before + 1);
  }

  private <T> T ran(String label, T value) {
    seen.add(label);
    return value;
  }
}
