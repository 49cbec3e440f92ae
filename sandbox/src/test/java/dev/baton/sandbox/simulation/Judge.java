package dev.baton.sandbox.simulation;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingLong;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.ledger.money.Balance;
import dev.baton.ledger.money.Books;
import dev.baton.ledger.money.Holds;
import dev.baton.sandbox.bank.BankBooks;
import dev.baton.sandbox.bank.Booking;
import dev.baton.sandbox.simulation.Market.Details;
import dev.baton.sandbox.simulation.Market.Earning;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.springframework.jdbc.core.JdbcTemplate;

/** Holds one partner to the source's rows and the bank's own books. */
final class Judge {
  private final Lane lane;
  private final Books books;
  private final JdbcTemplate sql;
  private final Map<String, String> owners;

  /** The most that each payee has ever been owed in all: a refund takes no payout back. */
  private final Map<String, Long> peaks = new HashMap<>();

  Judge(Lane lane, Books books, JdbcTemplate sql) {
    this.lane = lane;
    this.books = books;
    this.sql = sql;
    owners = lane.market().details.stream().collect(toMap(Details::account, Details::payee));
  }

  /** With {@code upToDate}, the day's run has succeeded, so the ledger must know everything. */
  void day(LocalDate day, boolean upToDate) {
    Instant asOf = Lane.asOf(day);
    Map<String, Long> earned = earned(it -> !it.arrives().isAfter(asOf));
    earned.forEach((payee, sum) -> peaks.merge(payee, Math.max(0, sum), Math::max));
    BankBooks bank = lane.bank().books();
    assertThat(bank.paidTwice()).as("paid twice by %s", day).isEmpty();
    Map<String, Long> kept = kept(bank);
    kept.forEach(
        (payee, sum) ->
            assertThat(sum).as("paid to %s by %s", payee, day).isBetween(0L, of(peaks, payee)));
    assertThat(books.balances(lane.name())).as("balance on %s", day).allMatch(Balance::holds);
    if (!upToDate) {
      return;
    }
    Map<String, Long> sure = earned(it -> !it.arrives().isAfter(asOf) && it.plain());
    Map<String, Long> booked = sums("earnings");
    Map<String, Long> open = sums("open_money");
    for (String payee : lane.market().payees) {
      assertThat(of(booked, payee))
          .as("booked for %s on %s", payee, day)
          .isBetween(of(sure, payee), of(earned, payee));
      assertThat(of(booked, payee) - of(open, payee))
          .as("paid or in flight to %s on %s, against the bank's books", payee, day)
          .isGreaterThanOrEqualTo(of(kept, payee));
    }
  }

  /** Every cent of the source is with its payee, held for a reason, or below the minimum. */
  void end() {
    BankBooks bank = lane.bank().books();
    Map<String, Long> earned = earned(it -> true);
    Map<String, Long> kept = kept(bank);
    Map<String, Long> open = sums("open_money");
    for (String payee : lane.market().payees) {
      long owed = of(earned, payee) - of(kept, payee);
      assertThat(of(open, payee)).as("open for %s at the end", payee).isEqualTo(owed);
      if (!payee.equals(lane.market().neverMended())) {
        assertThat(owed).as("owed to %s at the end", payee).isLessThan(Lane.MINIMUM);
      }
    }
    assertThat(books.holds().list(lane.name(), null))
        .extracting(Holds.Hold::payee)
        .containsOnly(lane.market().neverMended());
    Balance balance = books.balances(lane.name()).get(0);
    assertThat(balance.inFlight()).as("in flight at the end").isZero();
    assertThat(balance.paid()).as("paid, against the bank's books").isEqualTo(bank.paidTotal());
    assertThat(balance.held()).as("held").isPositive();
    assertThat(balance.carriedForward()).as("carried forward").isNotZero();
    onceADayToThatDaysAccount(bank);
  }

  /** No file tells the bank a payout's business date, so that alone is taken from the ledger. */
  private void onceADayToThatDaysAccount(BankBooks bank) {
    Map<String, LocalDate> dates = new HashMap<>();
    sql.query(
        "SELECT reference, business_date FROM payouts WHERE partner = ?",
        (row, n) -> dates.put(row.getString(1), row.getObject(2, LocalDate.class)),
        lane.name());
    Set<List<Object>> paid = new HashSet<>();
    for (Booking booking : bank.bookings()) {
      String payee = owner(booking);
      LocalDate date = Objects.requireNonNull(dates.get(booking.entry().reference()), payee);
      assertThat(paid.add(List.of(payee, date))).as("first for %s on %s", payee, date).isTrue();
      assertThat(booking.entry().account())
          .isEqualTo(lane.market().detailsAt(payee, Lane.asOf(date)).account());
    }
  }

  private Map<String, Long> earned(Predicate<Earning> which) {
    return lane.market().earnings.stream()
        .filter(which)
        .collect(groupingBy(Earning::payee, summingLong(Earning::amount)));
  }

  private Map<String, Long> kept(BankBooks bank) {
    return bank.in(Booking.State.PAID).stream()
        .collect(groupingBy(this::owner, summingLong(it -> it.entry().amountMinor())));
  }

  private String owner(Booking booking) {
    return Objects.requireNonNull(owners.get(booking.entry().account()), "an account of no one's");
  }

  private Map<String, Long> sums(String table) {
    Map<String, Long> sums = new HashMap<>();
    sql.query(
        "SELECT payee, sum(amount) FROM " + table + " WHERE partner = ? GROUP BY payee",
        (row, n) -> sums.put(row.getString(1), row.getLong(2)),
        lane.name());
    return sums;
  }

  private static long of(Map<String, Long> sums, String payee) {
    return sums.getOrDefault(payee, 0L);
  }
}
