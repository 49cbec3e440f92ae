package dev.baton.sandbox.demo;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingLong;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Sets;
import dev.baton.ledger.Attempts;
import dev.baton.ledger.NodeRecord;
import dev.baton.sandbox.Result;
import dev.baton.sandbox.bigquery.BigQueryStandIn;
import dev.baton.sandbox.spanner.SpannerDatabase;
import dev.baton.workflows.RunId;
import dev.baton.workflows.run.Ending;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.text.WordUtils;

/** An export halts in the night, and hours later one start finishes the run as of its instant. */
final class NightlyAct implements Act {
  static final Instant AS_OF = OffsetDateTime.parse("2027-01-04T01:00+09:00").toInstant();

  private static final RunId RUN = RunId.parse("nightly/2027-01-04T01:00");
  private static final Instant MENDED = AS_OF.plus(Duration.ofHours(4));
  private static final String BROKEN = "posts_export";
  private static final String LEADERBOARD = "baton.nightly__leaderboard";

  private final Company company = Company.around(AS_OF);

  @Override
  public void prepare(Stage stage) {
    company.writeTo(stage.sandbox().standIns().spanner());
    stage.sandbox().set("reports.url", stage.service().url() + "/reports");
    stage.sandbox().set("rankings.url", stage.service().url() + "/rankings");
  }

  @Override
  public void play(Stage stage) {
    SpannerDatabase posts = stage.sandbox().standIns().spanner().database("posts");
    stage.scene(AS_OF, "01:00  The nightly run starts, but the posts database refuses to be read.");
    posts.failReads();
    List<String> done = halt(stage);

    stage.scene(MENDED, "05:00  The database is mended, and the same run is started again.");
    posts.mend();
    recover(stage, done);

    stage.scene(MENDED.plusSeconds(600), "05:10  The tables show the three databases at 01:00.");
    showResults(stage);

    stage.scene(MENDED.plusSeconds(1200), "05:20  The run is started once more, by mistake.");
    List<String> redone = start(stage, Ending.State.SUCCEEDED);
    stage.require(redone.isEmpty(), "no job to be done again");
    stage.require(stage.service().calls().size() == 2, "one call to each service");
    stage.say("It succeeds, and does no job. Each of the two services was called once.");
  }

  /** Returns the jobs that were done in spite of the halt. */
  private static List<String> halt(Stage stage) {
    List<String> tried = start(stage, Ending.State.HALTED);
    List<String> done = jobs(stage, NodeRecord.State.DONE);
    stage.showTree(RUN);
    stage.require(
        jobs(stage, NodeRecord.State.HALTED).equals(List.of(BROKEN)), BROKEN + " alone to halt");
    stage.require(
        done.size() == 2 && tried.size() == 3, "the other exports to finish and the rest to wait");
    String message = stage.sandbox().ledger().runs().find(RUN).orElseThrow().message();
    stage.out().println();
    message.lines().forEach(line -> stage.say(WordUtils.wrap(line, 96, "\n    ", false)));
    return done;
  }

  private static void recover(Stage stage, List<String> doneBefore) {
    List<String> tried = start(stage, Ending.State.SUCCEEDED);
    stage.showTree(RUN);
    stage.require(
        tried.contains(BROKEN) && tried.stream().noneMatch(doneBefore::contains),
        "only the unfinished jobs to run");
    stage.out().println();
    stage.say("From the ledger:");
    stage.say("  kept      " + String.join(", ", doneBefore));
    stage.say("  redone    " + BROKEN);
    stage.say(
        "  then run  "
            + String.join(", ", tried.stream().filter(job -> !job.equals(BROKEN)).toList()));
  }

  private void showResults(Stage stage) {
    BigQueryStandIn bigQuery = stage.sandbox().standIns().bigQuery();
    stage.say(LEADERBOARD + ":");
    stage.showRows(
        bigQuery.query(
            "SELECT place, member, thanks, points FROM %s ORDER BY place, member LIMIT 3"
                .formatted(LEADERBOARD)));
    Map<Object, Object> points =
        bigQuery.rows(LEADERBOARD).stream()
            .collect(toMap(row -> row.get("member"), row -> row.get("points")));
    stage.require(points.equals(pointsAt(AS_OF)), "each member's points as of 01:00");

    Set<Long> then = idsAt(AS_OF);
    int written = Sets.difference(idsAt(MENDED), then).size();
    int withdrawn = Sets.difference(then, idsAt(MENDED)).size();
    Set<Object> copied =
        bigQuery.rows("baton.nightly__posts__posts").stream()
            .map(row -> row.get("post_id"))
            .collect(toSet());
    stage.require(written > 0 && withdrawn > 0, "the posts to change after 01:00");
    stage.require(copied.equals(then), "exactly the posts of 01:00");
    stage.say(
        """
        By the time the posts were read, %d more had been written and %d withdrawn.
        Those later changes are absent: the copy holds exactly the %d posts of 01:00."""
            .formatted(written, withdrawn, copied.size()));
  }

  private Set<Long> idsAt(Instant at) {
    return company.postsAt(at).stream().map(Post::id).collect(toSet());
  }

  private Map<String, Long> pointsAt(Instant at) {
    return company.postsAt(at).stream()
        .filter(post -> post.createdAt().isAfter(at.minus(Duration.ofDays(7))))
        .collect(
            groupingBy(post -> Company.MEMBERS.get(post.recipient()), summingLong(Post::points)));
  }

  /** Starts the run, and returns the jobs for which the ledger has new attempts. */
  private static List<String> start(Stage stage, Ending.State expected) {
    Attempts attempts = stage.sandbox().ledger().attempts();
    List<Attempts.Entry> before = attempts.of(RUN);
    Result result = stage.ended(stage.sandbox().run(RUN.pipeline(), RUN.slot()), expected);
    Set<String> tried =
        attempts.of(RUN).stream()
            .filter(attempt -> !before.contains(attempt))
            .map(Attempts.Entry::job)
            .collect(toSet());
    return result.tree().jobs().stream().map(NodeRecord::name).filter(tried::contains).toList();
  }

  private static List<String> jobs(Stage stage, NodeRecord.State state) {
    return stage.sandbox().ledger().jobs().tree(RUN).jobs().stream()
        .filter(job -> job.state() == state)
        .map(NodeRecord::name)
        .toList();
  }
}
