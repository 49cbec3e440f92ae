package dev.baton.activities.payout.compile;

import static java.util.stream.Collectors.joining;

import com.google.cloud.bigquery.FieldValueList;
import dev.baton.activities.bigquery.Built;
import dev.baton.activities.job.JobFailure;
import dev.baton.definitions.spec.CompileSpec;
import dev.baton.ledger.Ledger;
import dev.baton.ledger.alert.Alert;
import dev.baton.ledger.alert.Event;
import dev.baton.ledger.money.Amounts;
import dev.baton.ledger.money.Compiles;
import dev.baton.ledger.money.Offers;
import dev.baton.ledger.money.Terms;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Looks for earnings that arrived too late for any window. It compares each day's count and sum,
 * and only for the days that differ each key. Rows that the source has dropped since are no fault.
 */
record Sweep(Ledger ledger, Source source, CompileSpec spec, Terms terms) {

  /** Sweeps up to this time if a sweep is due, and returns what to add to the job's summary. */
  String ifDue(Instant until) throws InterruptedException {
    Compiles compiles = ledger.books().compiles();
    Instant asOf = terms.run().asOf();
    if (!until.isAfter(terms.payFrom())
        || compiles
            .sweptAt(terms.partner())
            .filter(last -> last.plus(spec.sweep()).isAfter(asOf))
            .isPresent()) {
      return "";
    }
    try {
      String found = report(leftovers(until));
      compiles.swept(terms.partner(), asOf);
      return found;
    } catch (JobFailure failure) {
      // Today's payouts are booked, and old rows are no reason to keep them from the bank.
      ledger
          .outbox()
          .raiseDaily(
              alert(
                  "The sweep for %s's older earnings failed, and the next compile tries again. %s"
                      .formatted(terms.partner(), failure.getMessage())));
      return "; the sweep failed";
    }
  }

  private Offers.Leftovers leftovers(Instant until) throws InterruptedException {
    // So that a query with > gives a row at payFrom itself.
    Instant since = terms.payFrom().minus(1, ChronoUnit.MICROS);
    String rows = " FROM (%s) WHERE " + Source.earnedBetween(terms.payFrom(), until);
    Built days =
        source.build(
            "sweep_days",
            spec.earnings(),
            since,
            "SELECT UNIX_DATE(DATE(earned_at)) AS day, COUNT(*) AS earnings, IFNULL(SUM(CAST(amount_minor AS NUMERIC)), 0) AS total"
                + rows
                + " GROUP BY 1");
    List<Long> differing = differing(days, until);
    if (differing.isEmpty()) {
      return new Offers.Leftovers(0, BigInteger.ZERO, 0, null);
    }
    String onThoseDays =
        differing.stream()
            .map(String::valueOf)
            .collect(joining(", ", " AND UNIX_DATE(DATE(earned_at)) IN (", ")"));
    Built built = source.build("sweep", spec.earnings(), since, "SELECT *" + rows + onThoseDays);
    var table = new EarningsTable(source, spec.earnings(), built, terms.payFrom(), terms);
    return ledger
        .books()
        .staging(
            offers -> {
              table.stage(offers);
              return offers.leftovers(terms.partner());
            });
  }

  private List<Long> differing(Built days, Instant until) {
    Map<Long, Compiles.Day> booked =
        ledger.books().compiles().bookedByDay(terms.partner(), terms.payFrom(), until);
    try (Stream<FieldValueList> rows = source.rows(days)) {
      return rows.filter(
              row ->
                  !new Compiles.Day(
                          row.get(1).getLongValue(), row.get(2).getNumericValue().toBigInteger())
                      .equals(booked.get(row.get(0).getLongValue())))
          .map(row -> row.get(0).getLongValue())
          .sorted()
          .toList();
    }
  }

  private String report(Offers.Leftovers left) {
    if (left.earliest() == null) {
      ledger.outbox().resolve(Alert.key(Event.EARNINGS_UNBOOKED, terms.partner()));
      return "";
    }
    LocalDate day = LocalDate.ofInstant(left.earliest(), ZoneOffset.UTC);
    String found =
        "%s of %s unbooked, and %s changed since booking"
            .formatted(
                Amounts.count(left.unbooked(), "older earning"),
                Amounts.money(left.total(), terms.currency()),
                Amounts.count(left.changed(), "other"));
    ledger
        .outbox()
        .raiseDaily(
            alert(
                    ("The sweep for %s found %s. They lie before the lookback, from %s on. After the"
                            + " command below, the next compile books the unbooked ones and holds the"
                            + " payees of the changed ones.")
                        .formatted(terms.partner(), found, day))
                .withCommand(
                    "baton payouts release %s --since %s --reason REASON"
                        .formatted(terms.partner(), day)));
    return "; the sweep found " + found;
  }

  private Alert alert(String cause) {
    return HeldMoney.alert(ledger, Event.EARNINGS_UNBOOKED, terms.partner(), cause);
  }
}
