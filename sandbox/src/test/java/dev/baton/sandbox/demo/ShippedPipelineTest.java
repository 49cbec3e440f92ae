package dev.baton.sandbox.demo;

import static dev.baton.sandbox.ResultAssert.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.sandbox.Postgres;
import dev.baton.sandbox.Result;
import dev.baton.sandbox.Sandbox;
import dev.baton.sandbox.SandboxCli;
import dev.baton.sandbox.bigquery.BigQueryStandIn;
import dev.baton.sandbox.bigquery.ZetaSql;
import dev.baton.sandbox.http.ServiceStandIn;
import io.temporal.api.workflowservice.v1.ListClosedWorkflowExecutionsRequest;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The whole path, on the shipped pipeline. Each test leaves Monday's run done and published. */
class ShippedPipelineTest {
  private static final String MONDAY = "2027-01-04";
  private static final Instant AS_OF = NightlyAct.AS_OF;
  private static final Instant STARTED = AS_OF.plus(Duration.ofHours(20));
  private static final Company COMPANY = Company.around(AS_OF);

  private static Sandbox sandbox;
  private static ServiceStandIn service;
  private static BigQueryStandIn bigQuery;
  private static Result first;

  @BeforeAll
  static void runMonday(@TempDir Path folder) {
    service = ServiceStandIn.start();
    sandbox = new Sandbox(folder, STARTED, Postgres.shared());
    sandbox.set("baton.pipelines", SandboxCli.shippedPipelines().toString());
    sandbox.set("reports.url", service.url()).set("rankings.url", service.url());
    COMPANY.writeTo(sandbox.standIns().spanner());
    var profiles = sandbox.standIns().spanner().database("members").table("profiles");
    profiles.upsert(AS_OF.plusNanos(1_000), 0, 0, "Renamed", "renamed@example.com");
    bigQuery = sandbox.standIns().bigQuery();
    first = sandbox.run("nightly", MONDAY);
    assertThat(first).succeeded();
  }

  @AfterAll
  static void close() {
    sandbox.close();
    service.close();
  }

  @Test
  void rowsChangedAfterTheRunsInstantNeverAppear() {
    List<Post> then = COMPANY.postsAt(AS_OF);
    List<Post> later = COMPANY.postsAt(STARTED);
    assertThat(later).anyMatch(post -> !then.contains(post));
    assertThat(then).anyMatch(post -> !later.contains(post));

    List<Object> ids = then.stream().<Object>map(Post::id).toList();
    assertThat(column("posts__posts", "post_id")).isEqualTo(ids);
    assertThat(column("points__transfers", "post_id")).isEqualTo(ids);
    assertThat(column("leaderboard", "member"))
        .containsExactlyInAnyOrderElementsOf(Company.MEMBERS);
  }

  @Test
  void theDaysTotalsAreThoseOfItsPostsInTokyo() {
    Instant midnight = AS_OF.minus(Duration.ofHours(1));
    long points =
        COMPANY.postsAt(AS_OF).stream()
            .filter(post -> post.createdAt().isBefore(midnight))
            .filter(post -> !post.createdAt().isBefore(midnight.minus(Duration.ofDays(1))))
            .mapToLong(Post::points)
            .sum();

    assertThat(column("team_summary", "points_received").stream().mapToLong(n -> (Long) n).sum())
        .isPositive()
        .isEqualTo(points);
  }

  @Test
  void whatIsExcludedIsNotCopied() {
    assertThat(published()).doesNotContainKey("baton.nightly__posts__drafts");
    assertThat(published().toString()).contains("Alder").doesNotContain("@example", "192.0.2.");
  }

  @Test
  void aSecondStartDoesNoJob() {
    var attempts = sandbox.ledger().attempts().of(first.run());
    var jobs = bigQuery.jobs();
    var calls = service.calls();

    assertThat(sandbox.run("nightly", MONDAY)).succeeded();

    assertThat(sandbox.ledger().attempts().of(first.run())).isEqualTo(attempts);
    assertThat(bigQuery.jobs()).isEqualTo(jobs);
    assertThat(service.calls()).isEqualTo(calls);
  }

  @Test
  void redoingEverythingGivesIdenticalTables() {
    var before = published();

    Result again = sandbox.redo("nightly", MONDAY, "nightly");

    assertThat(again).succeeded();
    for (String job : List.of("members_export", "posts_export", "points_export", "leaderboard")) {
      assertThat(again.output(job).tables().values())
          .doesNotContainAnyElementsOf(first.output(job).tables().values());
    }
    assertThat(published()).hasSize(8).isEqualTo(before);
  }

  @Test
  void doingAndRedoingAnOlderDateLeavesTheNewerViewsAlone() {
    String partitioned = "baton.nightly__daily_activity";
    var before = published();
    var mondays = before.remove(partitioned);

    assertThat(sandbox.run("nightly", "2027-01-02")).succeeded();
    Result older = sandbox.redo("nightly", "2027-01-02", "nightly");

    assertThat(older).succeeded();
    assertThat(bigQuery.rows(older.output("leaderboard").tables().get("leaderboard")))
        .isNotEqualTo(before.get("baton.nightly__leaderboard"));
    var after = published();
    assertThat(after.remove(partitioned)).containsAll(mondays).hasSize(2 * mondays.size());
    assertThat(after).isEqualTo(before);
  }

  @Test
  void aStartPastRetentionIsRefusedBeforeAnyWorkAndNamesTheEarliestUsableTime() {
    var jobs = bigQuery.jobs();

    assertThat(sandbox.run("nightly", "2026-12-28"))
        .refused("The earliest usable time is 2026-12-28T21:");

    assertThat(bigQuery.jobs()).isEqualTo(jobs);
  }

  @Test
  void theShippedSqlAndAllThatBatonMadeOfItAreGoogleSql() {
    assertThat(String.join("\n", ZetaSql.assertAllGoogleSql(bigQuery)))
        .contains("WITH events", "sent != received", "active_members", "RANK()")
        .contains("MERGE", "CREATE OR REPLACE VIEW");
  }

  @Test
  void noHistoryHoldsSqlOrARowOfData() {
    var closed = ListClosedWorkflowExecutionsRequest.newBuilder().setNamespace(namespace()).build();
    var stub = sandbox.temporal().getWorkflowServiceStubs().blockingStub();
    StringBuilder histories = new StringBuilder();
    for (var workflow : stub.listClosedWorkflowExecutions(closed).getExecutionsList()) {
      var id = workflow.getExecution();
      var history = sandbox.temporal().fetchHistory(id.getWorkflowId(), id.getRunId());
      histories.append(new String(history.getHistory().toByteArray(), UTF_8));
    }

    assertThat(histories)
        .contains("\"daily_activity\"", "nightly/2027-01-04T01:00/posts_export")
        .doesNotContain("SELECT", "GROUP BY", "Thanks", "Engineering", "@example", "192.0.2.")
        .doesNotContain(Company.MEMBERS);
  }

  private static String namespace() {
    return sandbox.temporal().getOptions().getNamespace();
  }

  private static List<Object> column(String table, String name) {
    return bigQuery.rows("baton.nightly__" + table).stream().map(row -> row.get(name)).toList();
  }

  private static Map<String, List<Map<String, Object>>> published() {
    return bigQuery.tables().keySet().stream()
        .filter(name -> name.startsWith("baton."))
        .collect(toMap(name -> name, bigQuery::rows));
  }
}
