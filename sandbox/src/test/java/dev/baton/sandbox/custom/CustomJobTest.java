package dev.baton.sandbox.custom;

import static dev.baton.sandbox.ResultAssert.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.activities.bigquery.Query;
import dev.baton.activities.bigquery.Warehouse;
import dev.baton.activities.job.JobFailure;
import dev.baton.ledger.Attempts.Outcome;
import dev.baton.ledger.Output;
import dev.baton.sandbox.Result;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.jdbc.CannotGetJdbcConnectionException;

class CustomJobTest extends CustomCase {
  private static final String ACCOUNT = "DE89370400440532013000";

  @Test
  void aBeanGetsItsValuesAndTablesAfterTheJobsThatBuildThem() {
    sandbox.file("one.sql", "SELECT 1 AS n");
    pipeline(
        "work: { timeout: 7m, custom: { bean: mine, reads: First, with: { n: 007, at:"
            + " '{{ business_date }} {{ second }}', text: '${word}' } } }",
        "first: { sql: { file: one.sql }, notBefore: '03:00' }",
        "second: { sql: { file: one.sql }, notBefore: '04:00' }");
    sandbox.set("word", "{{ job }} {x}");

    Result result =
        run(
            (spec, job) -> {
              seen.addAll(List.of(spec.with("n"), spec.with("at"), spec.with("text")));
              seen.addAll(List.of(job.table("first"), job.timeLimit(), job.run().id()));
              return Output.of("two\nlines " + spec + "x".repeat(500));
            });

    assertThat(result).succeeded();
    assertThat(seen)
        .containsExactly(
            "007",
            DAY + " " + result.output("second").tables().get("second"),
            "{{ job }} {x}",
            result.output("first").tables().get("first"),
            Duration.ofMinutes(7),
            RUN);
    assertThat(result.output("work").summary())
        .startsWith("two lines")
        .hasSize(200)
        .doesNotContain("{x}");
  }

  @Test
  void aBeanLeavesATableForLaterJobs() {
    sandbox.file("double.sql", "SELECT 2 * n AS n FROM {{ Scores }}");
    pipeline(
        "doubled: { sql: { file: double.sql } }",
        "Scores: { custom: { bean: mine, buildsTable: true } }");

    assertThat(run((spec, job) -> Output.of("nothing"))).halted("Scores").says("gave no table");

    Result result =
        run(
            (spec, job) -> {
              Warehouse warehouse = sandbox.worker().getBean(Warehouse.class);
              var query = new Query("score", "SELECT 21 AS n", null);
              var built = warehouse.query(job, warehouse.runTable(job.claim(), query.sql()), query);
              return Output.of("scored").withTable(job.claim().job(), built.path());
            });

    assertThat(result).succeeded();
    assertThat(sandbox.standIns().bigQuery().rows("baton.p__doubled"))
        .containsExactly(Map.of("n", 42L));
  }

  @Test
  void aMistakeInTheYamlIsNamedBeforeOrAtTheFirstAttempt() {
    pipeline("work: { custom: { bean: mime } }");
    assertThat(sandbox.run("p", DAY)).refused("no CustomJob bean named \"mime\"", "mean \"mine\"");

    pipeline("work: { custom: { bean: mine } }", "b: { custom: { bean: mine, reads: work } }");
    assertThat(sandbox.run("p", DAY)).refused("p.yaml:6", "give work buildsTable: true");

    pipeline("work: { custom: { bean: mine, with: { url: '${nowhere}' } } }");
    assertThat(sandbox.run("p", DAY)).halted("work").says("no setting \"nowhere\"");

    define("");
    assertThat(run((spec, job) -> Output.of(spec.with("url"))))
        .halted("work")
        .says("needs a value for \"url\"");
    assertThat(outcomes()).containsExactly(Outcome.FAILED, Outcome.FAILED);
  }

  @Test
  void aJobThatTimesOutGetsDoubleTheTimeAndItsLateResultIsNotTaken() {
    define("timeout: 2s, retry: { attempts: 1 },");

    Result result =
        run(
            (spec, job) -> {
              seen.add(job.timeLimit());
              if (job.timeLimit().toSeconds() == 2) {
                outstay();
                return Output.of("half");
              }
              return Output.of("whole");
            });

    assertThat(result.output("work").summary()).isEqualTo("whole");
    assertThat(seen).containsExactly(Duration.ofSeconds(2), Duration.ofSeconds(4));
    assertThat(outcomes()).containsExactly(Outcome.TIMED_OUT, Outcome.DONE);
  }

  @Test
  @ExtendWith(OutputCaptureExtension.class)
  void aForeignMessageReachesNoHistoryLedgerOrLogButItsPlaceDoes(CapturedOutput log) {
    sandbox.set("logging.level.dev.baton", "debug");
    define("retry: { attempts: 2 },");

    Result result = run((spec, job) -> parse());

    assertThat(result)
        .halted("work")
        .says("IllegalStateException", "caused by java.lang.NumberFormatException at")
        .says("CustomJobTest.parse(CustomJobTest.java:", "exception-messages");
    assertThat(outcomes()).containsExactly(Outcome.FAILED, Outcome.FAILED);
    String history =
        sandbox.temporal().fetchHistory(RUN.toString()).getHistory().toByteString().toString(UTF_8);
    assertThat(List.of(history, sandbox.ledger().attempts().of(RUN).toString(), log.getAll()))
        .allSatisfy(text -> assertThat(text).contains("NumberFormat").doesNotContain(ACCOUNT));
    assertThat(log.getAll()).contains("java.lang.Long.parseLong");
  }

  @Test
  @ExtendWith(OutputCaptureExtension.class)
  void anAuthorCanHaveTheMessagesInTheLogAlone(CapturedOutput log) {
    sandbox.set("logging.level.exception-messages", "debug");
    define("retry: { attempts: 1 },");

    assertThat(run((spec, job) -> parse()).message()).doesNotContain(ACCOUNT);
    assertThat(log.getAll()).contains(ACCOUNT);
  }

  @Test
  void anAuthorsOwnFailureIsShownAndObeyed() {
    Result result =
        run(
            (spec, job) -> {
              throw job.claim().token() == 1
                  ? JobFailure.retry("The printer is busy.")
                  : JobFailure.halt("The printer is on fire.");
            });

    assertThat(result).halted("work").says("The printer is on fire.");
    assertThat(outcomes()).hasSize(2);
  }

  @Test
  void anOutageOfABeansOwnDatabaseIsNotTakenForOneOfTheLedger() {
    define("retry: { attempts: 1 },");

    Result result =
        run(
            (spec, job) ->
                job.savepoint(
                    "read",
                    Output.class,
                    () -> {
                      throw new CannotGetJdbcConnectionException("Down.");
                    }));

    assertThat(result).halted("work").says("CannotGetJdbcConnectionException");
    assertThat(outcomes()).containsExactly(Outcome.FAILED);
  }

  private static Output parse() {
    try {
      return Output.of("" + Long.parseLong(ACCOUNT));
    } catch (NumberFormatException e) {
      throw new IllegalStateException(e);
    }
  }
}
