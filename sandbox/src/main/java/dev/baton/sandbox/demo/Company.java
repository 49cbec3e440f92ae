package dev.baton.sandbox.demo;

import com.google.cloud.spanner.Dialect;
import dev.baton.sandbox.spanner.SpannerDatabase;
import dev.baton.sandbox.spanner.SpannerStandIn;
import dev.baton.sandbox.spanner.SpannerTable;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The made-up data of the shipped pipeline. Its changes are dated, also into the future, so the
 * databases keep changing as the clock moves.
 */
public record Company(List<Post> posts) {
  /** The longest that Spanner allows. */
  public static final Duration RETENTION = Duration.ofDays(7);

  static final Instant FOUNDED = Instant.EPOCH;
  private static final List<String> TEAMS = List.of("Design", "Engineering", "Sales", "Support");
  static final List<String> MEMBERS =
      List.of(
          "Alder", "Aspen", "Birch", "Cedar", "Cypress", "Elm", "Ginkgo", "Hazel", "Holly",
          "Juniper", "Larch", "Laurel", "Linden", "Maple", "Olive", "Rowan", "Spruce", "Willow");

  public static Company around(Instant now) {
    return new Company(daysAround(now).flatMap(Post::of).toList());
  }

  /** Epoch days, from a week before the oldest run that Spanner can serve to a month ahead. */
  static Stream<Long> daysAround(Instant now) {
    long today = LocalDate.ofInstant(now, ZoneOffset.UTC).toEpochDay();
    return LongStream.rangeClosed(today - 15, today + 30).boxed();
  }

  /** The posts that a read at that instant finds. */
  public List<Post> postsAt(Instant at) {
    return posts.stream().filter(post -> post.existsAt(at)).toList();
  }

  /** Creates the databases {@code members}, {@code posts} and {@code points}. */
  public void writeTo(SpannerStandIn spanner) {
    writeMembers(spanner.database("members").retention(RETENTION));
    writePosts(spanner.database("posts").retention(RETENTION));
    writePoints(spanner.createDatabase("points", Dialect.POSTGRESQL).retention(RETENTION));
  }

  private static void writeMembers(SpannerDatabase database) {
    SpannerTable teams = table(database, "teams", "team_id INT64, name STRING(MAX)");
    for (int id = 0; id < TEAMS.size(); id++) {
      teams.upsert(FOUNDED, id, TEAMS.get(id));
    }
    SpannerTable profiles =
        table(
            database,
            "profiles",
            "member_id INT64, team_id INT64, display_name STRING(MAX), email STRING(MAX)");
    for (int id = 0; id < MEMBERS.size(); id++) {
      String name = MEMBERS.get(id);
      String email = name.toLowerCase(Locale.ROOT) + "@example.com";
      profiles.upsert(FOUNDED, id, id % TEAMS.size(), name, email);
    }
  }

  private void writePosts(SpannerDatabase database) {
    SpannerTable published =
        table(
            database,
            "posts",
            "post_id INT64, author_id INT64, recipient_id INT64, message STRING(MAX),"
                + " hashtags ARRAY<STRING(MAX)>, created_at TIMESTAMP");
    SpannerTable drafts = table(database, "drafts", "post_id INT64, message STRING(MAX)");
    SpannerTable comments =
        table(
            database,
            "comments",
            "comment_id INT64, post_id INT64, author_id INT64, author_ip STRING(45),"
                + " created_at TIMESTAMP");
    for (Post post : posts) {
      long id = post.id();
      Instant at = post.createdAt();
      drafts.upsert(at.minus(Duration.ofHours(1)), id, post.message()).delete(at, id);
      published.upsert(at, id, post.author(), post.recipient(), post.message(), post.tags(), at);
      Instant replied = at.plus(Duration.ofMinutes(20));
      if (id % 3 == 0) {
        comments.upsert(replied, id, id, post.recipient(), "192.0.2." + post.recipient(), replied);
      }
      if (post.withdrawnAt() != null) {
        published.delete(post.withdrawnAt(), id);
        comments.delete(post.withdrawnAt(), id);
      }
    }
  }

  private void writePoints(SpannerDatabase database) {
    SpannerTable transfers =
        table(
            database,
            "transfers",
            "post_id bigint, sender_id bigint, recipient_id bigint, points bigint,"
                + " created_at timestamptz");
    for (Post post : posts) {
      Instant at = post.createdAt();
      transfers.upsert(at, post.id(), post.author(), post.recipient(), post.points(), at);
      if (post.withdrawnAt() != null) {
        transfers.delete(post.withdrawnAt(), post.id());
      }
    }
  }

  static SpannerTable table(SpannerDatabase database, String name, String columns) {
    return database.createTable(FOUNDED, name, columns.split(", ")).partitions(2);
  }
}
