package dev.baton.sandbox.demo;

import java.time.Duration;
import java.time.Instant;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A member's points, spent on a merchant's reward. The price is in minor units. */
record Redemption(
    long id,
    Merchant merchant,
    int member,
    long price,
    Instant redeemedAt,
    @Nullable Instant refundedAt) {
  private static final int A_DAY = 4;

  /** A merchant's redemptions of one day, which are the same whenever they are asked for. */
  static Stream<Redemption> of(Merchant merchant, long epochDay) {
    return IntStream.range(0, A_DAY).mapToObj(number -> of(merchant, epochDay, number));
  }

  @SuppressWarnings("EnumOrdinal") // It only keeps the ids apart.
  private static Redemption of(Merchant merchant, long epochDay, int number) {
    long id =
        epochDay * 1000 + merchant.market().ordinal() * 100L + merchant.number() * 10L + number;
    var random = new SplittableRandom(id);
    Instant at = Instant.ofEpochSecond(epochDay * 86_400 + random.nextInt(86_400));
    return new Redemption(
        id,
        merchant,
        random.nextInt(Company.MEMBERS.size()),
        merchant.tiny() ? 10 : random.nextInt(1_000, 4_000),
        at,
        random.nextInt(12) == 0 ? at.plus(Duration.ofHours(random.nextInt(1, 72))) : null);
  }

  /** What it has earned its merchant by that instant. */
  long worthAt(Instant at) {
    return redeemedAt.isAfter(at) || (refundedAt != null && !refundedAt.isAfter(at)) ? 0 : price;
  }
}
