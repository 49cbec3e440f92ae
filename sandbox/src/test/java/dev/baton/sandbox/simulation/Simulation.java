package dev.baton.sandbox.simulation;

import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import dev.baton.sandbox.Sandbox;
import dev.baton.sandbox.bank.Booking;
import java.time.Duration;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** Troubled days, and then calm ones until all the money has come to rest. Each day is judged. */
final class Simulation implements AutoCloseable {
  /** The slowest return, and the longest that the operator is away. */
  private static final int FEWEST_CALM_DAYS = 6;

  private static final int MOST_CALM_DAYS = 60;

  /** How often each thing has happened. */
  final Multiset<String> seen = TreeMultiset.create();

  final Company company;
  final Leaks leaks;
  final Operator operator;
  private final Map<Lane, Judge> judges = new LinkedHashMap<>();
  private final Sandbox sandbox;
  private final Random random;
  private final SingleConnectionDataSource connection;
  private final Backups backups;
  private final Mishaps mishaps;

  Simulation(Sandbox sandbox, List<Route> routes, int days, long seed) {
    this.sandbox = sandbox.serveManagement();
    random = new Random(seed);
    company = Company.open(sandbox, routes, days, random);
    leaks = new Leaks(sandbox, company.lanes());
    operator = new Operator(sandbox, leaks, random, seen);
    connection =
        new SingleConnectionDataSource(String.valueOf(sandbox.ledgerSettings().url()), true);
    var sql = new JdbcTemplate(connection);
    backups = new Backups(sql);
    mishaps = new Mishaps(sandbox, operator, backups, random, seen);
    company.lanes().forEach(it -> judges.put(it, new Judge(it, sandbox.ledger().books(), sql)));
  }

  void play() {
    LocalDate day = Company.START;
    for (int restoreIn = 10; day.isBefore(company.end()); day = day.plusDays(1)) {
      reach(day);
      if (--restoreIn <= 0) {
        leaks.scanAlerts();
        seen.add("ledger restored", backups.restoreAny(random) ? 1 : 0);
        restoreIn = 1 + random.nextInt(60);
      } else if (day.equals(Company.START) || random.nextInt(10) == 0) {
        backups.take();
      }
      playDay(day, List.copyOf(judges.keySet()), true);
    }
    company.lanes().forEach(lane -> lane.bank().replies().release());
    List<Lane> unsettled = company.lanes();
    for (int calm = 1; !unsettled.isEmpty(); calm++, day = day.plusDays(1)) {
      reach(day);
      playDay(day, unsettled, false);
      if (calm >= FEWEST_CALM_DAYS) {
        boolean last = calm == MOST_CALM_DAYS;
        unsettled = unsettled.stream().filter(lane -> !isSettled(lane, last)).toList();
      }
    }
    company.lanes().forEach(this::review);
  }

  void reach(LocalDate day) {
    sandbox.pass(Duration.between(sandbox.clock().instant(), Lane.asOf(day).plusSeconds(60)));
  }

  Judge judge(Lane lane) {
    return Objects.requireNonNull(judges.get(lane));
  }

  private void playDay(LocalDate day, List<Lane> lanes, boolean troubled) {
    List<Lane> open = lanes.stream().filter(lane -> lane.calendar().isOpen(day)).toList();
    if (open.isEmpty()) {
      return;
    }
    var alerts = sandbox.ledger().outbox().open();
    for (Lane lane : open) {
      lane.market().tell(lane.bank(), sandbox.clock().instant());
      // Yesterday's alerts are read before the day's run or after it.
      boolean early = random.nextBoolean();
      if (early) {
        operator.read(lane, alerts);
      }
      boolean succeeded = troubled ? mishaps.play(lane, day) : mishaps.run(lane, day);
      if (!early) {
        operator.read(lane, alerts);
      }
      judge(lane).day(day, succeeded);
      seen.add(troubled ? "business days, troubled" : "business days, calm");
    }
    sandbox.pass(Duration.ofHours(1));
    sandbox.tick();
  }

  private boolean isSettled(Lane lane, boolean mustBe) {
    try {
      judge(lane).end();
      return true;
    } catch (AssertionError notYet) {
      if (mustBe) {
        throw notYet;
      }
      return false;
    }
  }

  /** Counts what the bank saw, and has every command that shows money print it for the scan. */
  private void review(Lane lane) {
    var bank = lane.bank().books();
    for (Booking.State state : Booking.State.values()) {
      seen.add("bank: " + state, bank.in(state).size());
    }
    seen.add("bank: files", bank.files().size());
    seen.add("bank: files cut short", bank.unreadable().size());
    seen.add(
        "bank: changed accounts",
        Math.max(0, bank.paidByAccount().size() - lane.market().payees.size()));
    for (Market.Earning earning : lane.market().earnings) {
      seen.add("rows");
      seen.add("rows: negative", earning.amount() < 0 ? 1 : 0);
      seen.add("rows: late", earning.arrives().isAfter(earning.earnedAt()) ? 1 : 0);
    }
    String name = lane.name();
    for (String command :
        List.of(
            "status " + name,
            "payouts balance " + name,
            "payouts held " + name,
            "payouts show " + lane.market().neverMended(),
            "files list " + name,
            "files show " + name + "-1",
            "replies list " + name,
            "inspect " + lane.bank().received().resolve(bank.bookings().get(0).file()))) {
      operator.type(command);
      operator.type(command + " --json");
    }
  }

  @Override
  public void close() {
    leaks.close();
    connection.destroy();
  }
}
