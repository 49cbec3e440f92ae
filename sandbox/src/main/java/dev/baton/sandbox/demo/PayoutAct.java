package dev.baton.sandbox.demo;

import static dev.baton.ledger.money.Amounts.count;
import static dev.baton.ledger.money.Amounts.money;
import static dev.baton.sandbox.demo.Market.AUSTRALIA;
import static dev.baton.sandbox.demo.Market.BRAZIL;
import static dev.baton.sandbox.demo.Market.CANADA;
import static dev.baton.sandbox.demo.Market.EUROPE;
import static dev.baton.sandbox.demo.Market.US;

import dev.baton.ledger.alert.Event;
import dev.baton.sandbox.Result;
import dev.baton.sandbox.bank.Bank;
import dev.baton.sandbox.bank.BankBooks;
import dev.baton.sandbox.bank.Booking;
import dev.baton.workflows.run.Ending;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Five banks get a day's files, and accept, refuse, return or say nothing. */
final class PayoutAct implements Act {
  private static final String MONDAY = "2027-01-04";
  private static final String THURSDAY = "2027-01-07";
  private static final Map<Market, String> MONDAYS_SLOTS =
      Map.of(
          AUSTRALIA, "2027-01-04T08:00:00+11:00",
          EUROPE, "2027-01-04T08:00:00+01:00",
          BRAZIL, "2027-01-04T08:00:00-03:00",
          CANADA, "2027-01-04T08:00:00-05:00",
          US, "2027-01-04T08:00:00-05:00");
  private static final Merchant REFUSED = new Merchant(EUROPE, 2);
  private static final Merchant RETURNED = new Merchant(US, 1);

  private final Rewards rewards = new Rewards(NightlyAct.AS_OF);
  private final Map<Market, Instant> compiled = new EnumMap<>(Market.class);

  @Override
  public void prepare(Stage stage) {
    rewards.writeTo(stage.sandbox().standIns().spanner());
    for (Market market : Market.values()) {
      stage.sandbox().standIns().bank(market.partner(), market.format()).set("minimum", "10.00");
    }
    bank(stage, EUROPE).withPgp().refuseAccount(REFUSED.account(0));
    bank(stage, US).closeAccount(RETURNED.account(0), Duration.ofDays(2));
    bank(stage, BRAZIL).replies().silent(true);
  }

  @Override
  public void play(Stage stage) {
    Audit audit = new Audit(stage, rewards);
    stage
        .out()
        .println("\nMembers spend their points on rewards, and five pipelines pay the merchants.");
    stage.out().println("\nMonday  At 08:00 in each region, a run delivers a file over SFTP.");
    for (Market market : Market.values()) {
      stage.passTo(Instant.parse(Objects.requireNonNull(MONDAYS_SLOTS.get(market))));
      pay(stage, audit, market, MONDAY);
    }
    stage.scene(
        Instant.parse("2027-01-04T14:00:00Z"),
        "Monday  payouts-us is started again, and then told to redo all its jobs.");
    repeat(stage, audit);
    stage.scene(Instant.parse("2027-01-04T18:00:00Z"), "Monday  bank-replies polls the banks.");
    hearAnswers(stage, audit);
    stage.scene(Instant.parse("2027-01-06T18:00:00Z"), "Wednesday  Another poll.");
    hearReturn(stage, audit);

    Rewards.giveAccount(
        stage.sandbox().standIns().spanner(), RETURNED, 1, stage.sandbox().clock().instant());
    stage.scene(
        Instant.parse("2027-01-07T13:00:00Z"),
        "Thursday  us-1 has given a new account, and payouts-us runs.");
    payAgain(stage, audit);
    stage.scene(
        Instant.parse("2027-01-08T18:00:00Z"), "Friday  A last poll, and the ledger's balance.");
    close(stage, audit);
  }

  private void pay(Stage stage, Audit audit, Market market, String day) {
    int before = audit.bank(market).files().size();
    Result result = succeeded(stage, stage.sandbox().run(market.pipeline(), day));
    var run = stage.sandbox().ledger().runs().find(Objects.requireNonNull(result.run()));
    compiled.put(market, run.orElseThrow().run().asOf());
    BankBooks books = audit.bank(market);
    stage.require(
        books.files().size() == before + 1 && books.unreadable().isEmpty(),
        market.partner() + " to get one file, and to read it");
    String file = books.files().get(before);
    List<Booking> lines = books.bookings().stream().filter(it -> it.file().equals(file)).toList();
    stage.say(
        "%s  %-15s  %s  %12s  %s%s"
            .formatted(
                market.partner(),
                market.format(),
                count(lines.size(), "payout"),
                money(
                    lines.stream().mapToLong(it -> it.entry().amountMinor()).sum(),
                    market.currency()),
                file,
                bank(stage, market).settings().containsKey("pgp.key") ? ", with PGP" : ""));
  }

  private static void repeat(Stage stage, Audit audit) {
    BankBooks before = audit.bank(US);
    succeeded(stage, stage.sandbox().run(US.pipeline(), MONDAY));
    succeeded(stage, stage.sandbox().redo(US.pipeline(), MONDAY, US.pipeline()));
    stage.require(audit.bank(US).equals(before), "us_bank to get nothing more");
    stage.say(
        "Both succeed. The bank would pay a second copy, but gets none: no one is paid twice.");
  }

  private static void hearAnswers(Stage stage, Audit audit) {
    poll(stage);
    for (Market market : List.of(AUSTRALIA, CANADA, US)) {
      stage.require(
          audit.states(market).equals(Set.of("accepted")), market.partner() + " to accept");
    }
    stage.say("accepted  au_bank, ca_bank and us_bank accept their files.");

    stage.require(
        audit.states(REFUSED).equals(List.of("refused"))
            && audit.paid(REFUSED) == 0
            && audit.states(EUROPE).equals(Set.of("paid", "refused"))
            && audit.held(EUROPE).equals(Set.of(REFUSED.id())),
        "eu-2 alone to be refused and held");
    stage.say(
        "refused   eu_bank refuses the account of eu-2, and pays the rest. That money is held.");

    stage.require(
        audit.states(BRAZIL).equals(Set.of("delivered"))
            && audit.alerts(Event.NOT_ACKNOWLEDGED, BRAZIL).size() == 1,
        "a page about br_bank's silence");
    stage.say("silent    br_bank owed an answer within 4 hours. Someone is paged.");
  }

  private static void hearReturn(Stage stage, Audit audit) {
    poll(stage);
    stage.require(
        audit.states(RETURNED).equals(List.of("returned"))
            && audit.paid(RETURNED) == 0
            && audit.held(US).equals(Set.of(RETURNED.id())),
        "us-1's payout to be returned and held");
    long back = audit.bank(US).in(Booking.State.RETURNED).get(0).entry().amountMinor();
    stage.say(
        "returned  us_bank sends back %s: the account of us-1 is closed. That money is held."
            .formatted(money(back, US.currency())));
  }

  private void payAgain(Stage stage, Audit audit) {
    pay(stage, audit, US, THURSDAY);
    long earned = rewards.earned(RETURNED, Objects.requireNonNull(compiled.get(US)));
    stage.require(
        audit.bank(US).paidByAccount().getOrDefault(RETURNED.account(1), 0L) == earned,
        "us-1's new account to get all that us-1 has earned");
    stage.say(
        "The new account gets %s: the returned money, and what us-1 has earned since."
            .formatted(money(earned, US.currency())));
  }

  private void close(Stage stage, Audit audit) {
    poll(stage);
    audit.showBalance(compiled);
    stage.require(
        audit.states(AUSTRALIA).equals(Set.of("paid"))
            && audit.states(CANADA).equals(Set.of("paid")),
        "silence to mean paid in Australia and Canada");
    stage.require(
        audit.bank(BRAZIL).files().size() == 1 && audit.states(BRAZIL).equals(Set.of("delivered")),
        "br_bank's one file to stay in flight");
    stage.out().println();
    stage.say(
        """
        Accepted payouts count as paid after two quiet business days. Balances below 10.00 are carried.
        br_bank has paid without a word, so its file stays in flight, and is never sent again.
        By the banks' own books, no one got a cent too much, and the ledger still has all the rest.""");
  }

  private static void poll(Stage stage) {
    succeeded(stage, stage.sandbox().run("bank-replies", null));
  }

  private static Result succeeded(Stage stage, Result result) {
    return stage.ended(result, Ending.State.SUCCEEDED);
  }

  private static Bank bank(Stage stage, Market market) {
    return stage.sandbox().standIns().bank(market.partner());
  }
}
