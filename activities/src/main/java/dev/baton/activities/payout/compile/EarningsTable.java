package dev.baton.activities.payout.compile;

import static java.util.stream.Collectors.joining;

import com.google.cloud.bigquery.FieldValueList;
import dev.baton.activities.bigquery.Built;
import dev.baton.definitions.spec.SqlFile;
import dev.baton.ledger.money.Amounts;
import dev.baton.ledger.money.Earning;
import dev.baton.ledger.money.Offers;
import dev.baton.ledger.money.Terms;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The earnings that a query gave. Rows outside the times that count are neither checked nor read.
 */
final class EarningsTable {
  private final Source source;
  private final Built table;
  private final Instant from;
  private final Terms terms;
  private final int key;
  private final int payee;
  private final int amount;
  private final int earnedAt;

  /** Halts unless each row from {@code from} to the run's {@code as_of} can be booked. */
  EarningsTable(Source source, SqlFile file, Built table, Instant from, Terms terms)
      throws InterruptedException {
    this.source = source;
    this.table = table;
    this.from = from;
    this.terms = terms;
    Columns columns = new Columns(table.columns());
    key = columns.required("key", Columns.ID);
    payee = columns.required("payee", Columns.ID);
    columns.required("currency", List.of("STRING"));
    amount = columns.required("amount_minor", List.of("INT64", "NUMERIC", "BIGNUMERIC"));
    earnedAt = columns.required("earned_at", List.of("TIMESTAMP"));
    source.refuseIfAny(columns.faults(), file, table);
    source.refuseIfAny(faults(columns.type(amount).equals("INT64")), file, table);
  }

  Built table() {
    return table;
  }

  /** Returns how many rows it left out. */
  long stage(Offers offers) {
    try (Stream<FieldValueList> rows = source.rows(table)) {
      var counted =
          rows.<Earning>mapMulti(
              (row, next) -> {
                Instant time =
                    Instant.EPOCH.plus(row.get(earnedAt).getTimestampValue(), ChronoUnit.MICROS);
                if (!time.isBefore(from) && !time.isAfter(terms.run().asOf())) {
                  next.accept(read(row, time));
                }
              });
      return table.rows() - offers.earnings(counted.iterator());
    }
  }

  private Earning read(FieldValueList row, Instant time) {
    return new Earning(
        row.get(key).getStringValue(),
        row.get(payee).getStringValue(),
        row.get(amount).getNumericValue().longValueExact(),
        time);
  }

  private List<String> faults(boolean whole) throws InterruptedException {
    Map<String, String> counts = new LinkedHashMap<>();
    for (String column : List.of("key", "payee", "currency", "amount_minor", "earned_at")) {
      counts.put(column + " is NULL", "COUNTIF(`" + column + "` IS NULL)");
    }
    counts.put("an earlier row's key is repeated", "COUNT(`key`) - COUNT(DISTINCT `key`)");
    for (String column : List.of("key", "payee")) {
      counts.put(column + " is not " + Columns.GOOD_ID, "COUNTIF(" + Columns.badId(column) + ")");
    }
    counts.put(
        "currency is not " + terms.currency(), "COUNTIF(currency <> '" + terms.currency() + "')");
    if (!whole) {
      counts.put(
          "amount_minor is not a whole number that fits INT64",
          "COUNTIF(amount_minor <> TRUNC(amount_minor) OR ABS(amount_minor) > "
              + Long.MAX_VALUE
              + ")");
    }
    List<Long> found =
        source.count(
            table,
            counts.values().stream().collect(joining(", ", "SELECT ", " FROM %s"))
                + " WHERE earned_at IS NULL OR "
                + Source.earnedBetween(from, terms.run().asOf()));
    List<String> faults = new ArrayList<>();
    int index = 0;
    for (String fault : counts.keySet()) {
      long rows = found.get(index++);
      if (rows > 0) {
        faults.add(fault + " in " + Amounts.count(rows, "row"));
      }
    }
    return faults;
  }
}
