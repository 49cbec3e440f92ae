package dev.baton.sandbox.demo;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One member's thanks to another. Withdrawing it deletes it and its points. */
public record Post(
    long id,
    int author,
    int recipient,
    int points,
    String message,
    List<String> tags,
    Instant createdAt,
    @Nullable Instant withdrawnAt) {
  private static final int A_DAY = 72;
  private static final List<String> TAGS = List.of("teamwork", "craft", "kindness");
  private static final List<String> MESSAGES =
      List.of(
          "Thanks for the careful review",
          "Thanks for covering my shift",
          "That write-up saved me a day",
          "リリース対応、ありがとう");

  /** A day's posts, which are the same whenever they are asked for. */
  static Stream<Post> of(long epochDay) {
    return IntStream.range(0, A_DAY).mapToObj(number -> of(epochDay, number));
  }

  private static Post of(long epochDay, int number) {
    long id = epochDay * 100 + number;
    var random = new SplittableRandom(id);
    int members = Company.MEMBERS.size();
    int author = random.nextInt(members);
    Instant at = Instant.ofEpochSecond(epochDay * 86_400 + random.nextInt(86_400));
    return new Post(
        id,
        author,
        (author + random.nextInt(1, members)) % members,
        random.nextInt(1, 13) * 10,
        MESSAGES.get(random.nextInt(MESSAGES.size())),
        TAGS.subList(random.nextInt(TAGS.size()), TAGS.size()),
        at,
        random.nextInt(4) == 0 ? at.plus(Duration.ofHours(random.nextInt(1, 48))) : null);
  }

  boolean existsAt(Instant at) {
    return !createdAt.isAfter(at) && (withdrawnAt == null || withdrawnAt.isAfter(at));
  }
}
