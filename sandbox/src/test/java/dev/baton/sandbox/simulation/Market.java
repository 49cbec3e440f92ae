package dev.baton.sandbox.simulation;

import static java.time.temporal.ChronoUnit.DAYS;
import static java.time.temporal.ChronoUnit.HOURS;

import dev.baton.sandbox.bank.Bank;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** One partner's payees: all that they will earn, and all that will happen to their accounts. */
final class Market {
  static final int LOOKBACK_DAYS = 3;
  static final int OLDEST_ROW_DAYS = 10;
  static final Instant NEVER = Instant.parse("2099-01-01T00:00:00Z");
  private static final int PAYEES = 6;

  /** It is in the source from {@code arrives} on, except from {@code gone} until {@code back}. */
  record Earning(
      String key,
      String payee,
      long amount,
      Instant earnedAt,
      Instant arrives,
      Instant gone,
      Instant back) {
    /** Whether a compile that could see it must book it. Those that need not are positive. */
    boolean plain() {
      return gone.equals(NEVER) && arrives.isBefore(earnedAt.plus(LOOKBACK_DAYS, DAYS));
    }
  }

  /** They hold until the payee's next details. */
  record Details(String payee, long number, String account, Instant from) {}

  private record Order(Instant at, Consumer<Bank> toBank) {}

  private enum Fate {
    MOVES,
    MISTYPES,
    CLOSES,
    IS_BLOCKED
  }

  final List<String> payees;
  final List<Earning> earnings = new ArrayList<>();
  final List<Details> details = new ArrayList<>();
  private final Queue<Order> orders = new PriorityQueue<>(Comparator.comparing(Order::at));
  private final Map<String, Instant> busyUntil = new HashMap<>();
  private final Route route;
  private final Random random;
  private final Instant end;
  private long nextNumber;

  /** Both times are midnights. */
  Market(Route route, Random random, Instant start, Instant end) {
    this.route = route;
    this.random = random;
    this.end = end;
    nextNumber = Leaks.FIRST_ACCOUNT + 10_000L * Route.ALL.indexOf(route);
    payees = IntStream.rangeClosed(1, PAYEES).mapToObj(n -> route.name() + "-shop" + n).toList();
    payees.forEach(payee -> open(payee, Instant.EPOCH, ""));
    Deck<Fate> fates = new Deck<>(random, List.of(Fate.values()), 6);
    for (Instant day = start.minus(1, DAYS); day.isBefore(end); day = day.plus(1, DAYS)) {
      for (String payee : payees) {
        for (int sales = random.nextInt(3); sales > 0; sales--) {
          sell(payee, day.plusSeconds(random.nextInt(86_400)));
        }
      }
      Instant today = day;
      fates.draw().ifPresent(fate -> befall(fate, anyPayee(), today));
      if (DAYS.between(start, day) % 90 == 9) {
        earn(anyPayee(), 5_000_000, day, day);
      }
    }
    // So that money is held and carried forward at the end.
    open(neverMended(), end.plusSeconds(1), "0000000000000");
    earn(neverMended(), 9_000_000, end.plus(1, HOURS), end.plus(1, HOURS));
    earn(payees.get(1), -900_000, end.plus(1, HOURS), end.plus(1, HOURS));
  }

  String neverMended() {
    return payees.get(0);
  }

  Details detailsAt(String payee, Instant time) {
    return details.stream()
        .filter(it -> it.payee.equals(payee) && !it.from.isAfter(time))
        .reduce((earlier, later) -> later)
        .orElseThrow();
  }

  /** Has the bank close, block and reopen the accounts whose time has come. */
  void tell(Bank bank, Instant now) {
    while (!orders.isEmpty() && !orders.element().at.isAfter(now)) {
      orders.remove().toBank.accept(bank);
    }
  }

  private void sell(String payee, Instant at) {
    long amount = 1L + random.nextInt(random.nextInt(8) == 0 ? 300 : 20_000);
    switch (random.nextInt(30)) {
      case 0, 1 -> earn(payee, -amount, at, at);
      case 2 -> earn(payee, -amount, at, at.plus(2, DAYS));
      case 3, 4, 5 -> earn(payee, amount, at, at.plus(1 + random.nextInt(48), HOURS));
      case 6 -> earn(payee, amount, at.minus(OLDEST_ROW_DAYS - 2, DAYS), at);
      case 7 ->
          earnings.add(
              new Earning(key(), payee, amount, at, at, at.plus(1, DAYS), at.plus(60, HOURS)));
      default -> earn(payee, amount, at, at);
    }
  }

  private void earn(String payee, long amount, Instant at, Instant arrives) {
    earnings.add(new Earning(key(), payee, amount, at, arrives, NEVER, NEVER));
  }

  private void befall(Fate fate, String payee, Instant day) {
    Instant over = day.plus(2 + random.nextInt(5), DAYS);
    if (!day.isAfter(Objects.requireNonNullElse(busyUntil.get(payee), Instant.EPOCH))
        || over.isAfter(end)) {
      return;
    }
    busyUntil.put(payee, over);
    String account = detailsAt(payee, day).account();
    switch (fate) {
      case MOVES -> open(payee, day, "");
      case MISTYPES -> {
        open(payee, day, "0000000000000");
        open(payee, over, "");
      }
      case CLOSES -> {
        Duration back = Duration.ofDays(random.nextInt(6));
        orders.add(new Order(day, bank -> bank.closeAccount(account, back)));
        open(payee, over, "");
      }
      case IS_BLOCKED -> {
        orders.add(new Order(day, bank -> bank.refuseAccount(account)));
        orders.add(new Order(over, bank -> bank.reopenAccount(account)));
      }
    }
  }

  private void open(String payee, Instant from, String typo) {
    long number = nextNumber++;
    details.add(new Details(payee, number, route.account(number) + typo, from));
  }

  private String anyPayee() {
    return payees.get(random.nextInt(PAYEES));
  }

  private String key() {
    return route.name() + "-order" + earnings.size();
  }
}
