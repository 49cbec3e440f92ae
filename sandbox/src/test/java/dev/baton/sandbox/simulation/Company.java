package dev.baton.sandbox.simulation;

import static dev.baton.sandbox.ResultAssert.assertThat;

import dev.baton.activities.partner.Partners;
import dev.baton.definitions.calendar.BusinessCalendar;
import dev.baton.ledger.Output;
import dev.baton.sandbox.Result;
import dev.baton.sandbox.Sandbox;
import dev.baton.sandbox.bank.Bank;
import dev.baton.sandbox.spanner.SpannerDatabase;
import dev.baton.sandbox.spanner.SpannerTable;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.Random;

/**
 * The partners and their pipelines. The source's whole future is exported once, and each row says
 * when it can be seen, so that a day costs no export.
 *
 * @param end the first day on which nothing more goes wrong
 */
record Company(List<Lane> lanes, LocalDate end) {
  static final LocalDate START = LocalDate.parse("2027-01-04");

  private static final String PAYING =
      """
      name: NAME
      zone: UTC
      schedule: "0 9 * * *"
      calendar: CALENDAR
      jobs:
        collect: { receive: { partner: NAME } }
        book:
          needs: collect
          compile: { partner: NAME, earnings: earnings.sql, payees: payees.sql, lookback: %dd, sweep: 5d }
        build: { needs: book, file: { partner: NAME } }
        deliver: { needs: build, send: { partner: NAME } }
      """
          .formatted(Market.LOOKBACK_DAYS);

  private static final String EARNINGS =
      """
      SELECT id AS key, payee, @currency AS currency, amount AS amount_minor, earned_at FROM `%s`
      WHERE partner = @partner AND earned_at > @since AND arrives <= @as_of AND (@as_of < gone OR @as_of >= back)
      """;

  private static final String PAYEES =
      """
      SELECT payee, name, account AS account_number, account AS iban, '322271627' AS routing_number,
        '004' AS institution_number, '01234' AS transit_number, '062-000' AS bsb, '001' AS bank_code,
        '0042' AS branch, '529.982.247-25' AS tax_id
      FROM `%s` WHERE partner = @partner AND valid_from <= @as_of AND @as_of < valid_until
      """;

  /** Opens the banks, and so starts the worker. Each partner has at least so many business days. */
  static Company open(Sandbox sandbox, List<Route> routes, int days, Random random) {
    routes.forEach(route -> openBank(sandbox, route));
    SpannerDatabase shop = sandbox.standIns().spanner().database("shop");
    sandbox.file("source.yaml", "name: source\njobs: { shop: { export: { database: shop } } }");
    LocalDate end =
        routes.stream()
            .map(route -> calendar(sandbox, route).plusBusinessDays(START, days))
            .max(Comparator.naturalOrder())
            .orElseThrow();
    List<Lane> lanes =
        routes.stream()
            .map(
                route ->
                    new Lane(
                        route,
                        sandbox.standIns().bank(route.name()),
                        calendar(sandbox, route),
                        new Market(route, random, midnight(START), midnight(end))))
            .toList();
    fill(shop, lanes);
    Result export = sandbox.run("source", "now");
    assertThat(export).succeeded();
    Output tables = export.output("shop");
    sandbox.file("earnings.sql", EARNINGS.formatted(tables.table("shop.orders")));
    sandbox.file("payees.sql", PAYEES.formatted(tables.table("shop.merchants")));
    lanes.forEach(lane -> addPipelines(sandbox, lane));
    return new Company(lanes, end);
  }

  private static void openBank(Sandbox sandbox, Route route) {
    Bank bank = sandbox.standIns().bank(route.name(), route.format());
    bank.set("payFrom", START.minusDays(Market.OLDEST_ROW_DAYS + 1).toString())
        .set("minimum", String.valueOf(Lane.MINIMUM / 100))
        .set("firstTraceNumber", "9999980")
        .set("sftp.delivery", route.delivery())
        .set("originator.maxPayouts", String.valueOf(route.maxPayouts()));
    if (route.pgp()) {
      bank.withPgp();
    }
  }

  private static void addPipelines(Sandbox sandbox, Lane lane) {
    String calendar = String.valueOf(lane.bank().settings().get("calendar"));
    sandbox.file(
        lane.name() + ".yaml", PAYING.replace("NAME", lane.name()).replace("CALENDAR", calendar));
    sandbox.file(
        lane.name() + "_poll.yaml",
        "name: NAME_poll\njobs: { poll: { receive: { partner: NAME } } }"
            .replace("NAME", lane.name()));
  }

  private static void fill(SpannerDatabase shop, List<Lane> lanes) {
    SpannerTable orders =
        table(
            shop,
            "orders",
            "id STRING(MAX), partner STRING(MAX), payee STRING(MAX), amount INT64, earned_at"
                + " TIMESTAMP, arrives TIMESTAMP, gone TIMESTAMP, back TIMESTAMP");
    SpannerTable merchants =
        table(
            shop,
            "merchants",
            "id INT64, partner STRING(MAX), payee STRING(MAX), name STRING(MAX), account"
                + " STRING(MAX), valid_from TIMESTAMP, valid_until TIMESTAMP");
    for (Lane lane : lanes) {
      for (Market.Earning it : lane.market().earnings) {
        orders.upsert(
            Instant.EPOCH,
            it.key(),
            lane.name(),
            it.payee(),
            it.amount(),
            it.earnedAt(),
            it.arrives(),
            it.gone(),
            it.back());
      }
      List<Market.Details> details = lane.market().details;
      for (Market.Details it : details) {
        Instant until =
            details.stream()
                .filter(later -> later.payee().equals(it.payee()) && later.number() > it.number())
                .map(Market.Details::from)
                .findFirst()
                .orElse(Market.NEVER);
        merchants.upsert(
            Instant.EPOCH,
            it.number(),
            lane.name(),
            it.payee(),
            "Zoë " + Leaks.SURNAME,
            it.account(),
            it.from(),
            until);
      }
    }
  }

  private static SpannerTable table(SpannerDatabase shop, String name, String columns) {
    return shop.createTable(Instant.EPOCH, name, columns.split(", ", -1));
  }

  private static BusinessCalendar calendar(Sandbox sandbox, Route route) {
    return sandbox.worker().getBean(Partners.class).get(route.name()).payments().calendar();
  }

  private static Instant midnight(LocalDate day) {
    return day.atStartOfDay(ZoneOffset.UTC).toInstant();
  }
}
