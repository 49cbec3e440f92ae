package dev.baton.sandbox.demo;

import static java.util.stream.Collectors.toSet;

import dev.baton.ledger.alert.Alert;
import dev.baton.ledger.alert.Event;
import dev.baton.ledger.alert.Raised;
import dev.baton.ledger.money.Amounts;
import dev.baton.ledger.money.Balance;
import dev.baton.ledger.money.Books;
import dev.baton.ledger.money.Holds;
import dev.baton.ledger.money.Story;
import dev.baton.sandbox.bank.BankBooks;
import java.math.BigInteger;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Holds the ledger against two things that owe nothing to it: the source and the banks' books. */
record Audit(Stage stage, Rewards rewards) {
  private static final String ROW = "%-8s %-4s %10s %10s %11s %10s %9s %13s";

  BankBooks bank(Market market) {
    return stage.sandbox().standIns().bank(market.partner()).books();
  }

  /** What the bank has paid the merchant, at any of its accounts, and not got back. */
  long paid(Merchant merchant) {
    Map<String, Long> paid = bank(merchant.market()).paidByAccount();
    return paid.getOrDefault(merchant.account(0), 0L) + paid.getOrDefault(merchant.account(1), 0L);
  }

  Set<String> states(Market market) {
    return market.merchants().stream().flatMap(it -> states(it).stream()).collect(toSet());
  }

  /** Of its payouts, oldest first. */
  List<String> states(Merchant merchant) {
    return books().stories(merchant.id(), 10, account -> "").stream()
        .flatMap(story -> story.payouts().stream())
        .map(Story.Payout::state)
        .toList();
  }

  Set<String> held(Market market) {
    return books().holds().list(market.partner(), null).stream()
        .map(Holds.Hold::payee)
        .collect(toSet());
  }

  /** The partner's open alerts of that event. */
  List<Alert> alerts(Event event, Market market) {
    return stage.sandbox().ledger().outbox().open().stream()
        .map(Raised::alert)
        .filter(alert -> alert.event() == event && alert.key().contains(market.partner()))
        .toList();
  }

  /** Each market is owed what was earned by the instant of its latest run. */
  void showBalance(Map<Market, Instant> compiled) {
    stage.say(
        ROW.formatted(
            "", "", "booked", "= paid", "+ in flight", "+ held", "+ carried", "left the bank"));
    compiled.forEach(
        (market, asOf) -> {
          Balance balance = books().balances(market.partner()).get(0);
          check(market, asOf, balance);
          Stream<String> sums =
              Stream.of(
                      balance.booked(),
                      balance.paid(),
                      balance.inFlight(),
                      balance.held(),
                      balance.carriedForward(),
                      BigInteger.valueOf(bank(market).paidTotal()))
                  .map(sum -> Amounts.money(sum, market.currency()).split(" ", -1)[0]);
          stage.say(
              ROW.formatted(
                  Stream.concat(Stream.of(market.partner(), market.currency()), sums).toArray()));
        });
  }

  private void check(Market market, Instant asOf, Balance balance) {
    String partner = market.partner();
    long held = 0;
    long carried = 0;
    for (Merchant merchant : market.merchants()) {
      long owed = rewards.earned(merchant, asOf) - paid(merchant);
      if (held(market).contains(merchant.id())) {
        held += owed;
      } else if (merchant.tiny()) {
        carried += owed;
      } else {
        stage.require(owed == 0, partner + " to have paid " + merchant.id() + " what it earned");
      }
    }
    stage.require(balance.holds(), partner + " to balance");
    stage.require(
        balance.held().longValueExact() == held
            && balance.carriedForward().longValueExact() == carried,
        "the ledger to keep all that " + partner + " has not paid");
    stage.require(
        balance.paid().add(balance.inFlight()).longValueExact() == bank(market).paidTotal(),
        "the ledger and " + partner + " to agree on what has gone out");
    stage.require(bank(market).paidTwice().isEmpty(), partner + " to have paid nothing twice");
  }

  private Books books() {
    return stage.sandbox().ledger().books();
  }
}
