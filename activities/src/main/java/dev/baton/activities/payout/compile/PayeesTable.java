package dev.baton.activities.payout.compile;

import com.google.cloud.bigquery.FieldValue;
import com.google.cloud.bigquery.FieldValueList;
import dev.baton.activities.bigquery.Built;
import dev.baton.bankfiles.payee.BadDetails;
import dev.baton.bankfiles.payee.Payee;
import dev.baton.bankfiles.payment.PaymentWriter;
import dev.baton.definitions.spec.SqlFile;
import dev.baton.ledger.Json;
import dev.baton.ledger.money.Amounts;
import dev.baton.ledger.money.Offers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The payees that a query gave. Columns of other rails are passed over. */
final class PayeesTable {
  private static final List<String> TEXT = List.of("STRING");

  /** The columns that a family of formats reads, besides the name. */
  private record Rail(List<String> required, List<String> optional) {
    static Rail of(String format) {
      return switch (format.replaceFirst("\\..*", "")) {
        case "nacha" ->
            new Rail(List.of("routing_number", "account_number"), List.of("account_type"));
        case "cpa005" ->
            new Rail(List.of("institution_number", "transit_number", "account_number"), List.of());
        case "pain" ->
            new Rail(List.of("iban"), List.of("bic", "street", "postcode", "town", "country"));
        case "cnab240" ->
            new Rail(
                List.of("bank_code", "branch", "account_number", "tax_id"),
                List.of("account_type"));
        case "aba" -> new Rail(List.of("bsb", "account_number"), List.of());
        default -> throw new IllegalArgumentException("No columns are known for " + format + ".");
      };
    }
  }

  private final Source source;
  private final Built table;
  private final int payee;
  private final Map<String, Integer> texts = new HashMap<>();

  /** Halts unless the format's columns are there, and each row says whom it is about. */
  PayeesTable(Source source, SqlFile file, Built table, String format) throws InterruptedException {
    this.source = source;
    this.table = table;
    Rail rail = Rail.of(format);
    Columns columns = new Columns(table.columns());
    payee = columns.required("payee", Columns.ID);
    texts.put("name", columns.required("name", TEXT));
    rail.required().forEach(name -> texts.put(name, columns.required(name, TEXT)));
    rail.optional().forEach(name -> texts.put(name, columns.optional(name, TEXT)));
    columns.refuseMisspellings(Stream.concat(Stream.of("payee"), texts.keySet().stream()).toList());
    texts.values().removeIf(index -> index < 0);
    source.refuseIfAny(columns.faults(), file, table);

    List<Long> found =
        source.count(
            table,
            "SELECT COUNTIF(payee IS NULL), COUNTIF(" + Columns.badId("payee") + ") FROM %s");
    List<String> faults = new ArrayList<>();
    if (found.get(0) > 0) {
      faults.add("payee is NULL in " + Amounts.count(found.get(0), "row"));
    }
    if (found.get(1) > 0) {
      faults.add("payee is not " + Columns.GOOD_ID + " in " + Amounts.count(found.get(1), "row"));
    }
    source.refuseIfAny(faults, file, table);
  }

  Built table() {
    return table;
  }

  void stage(Offers offers, PaymentWriter writer) {
    try (Stream<FieldValueList> rows = source.rows(table)) {
      offers.payees(rows.map(row -> details(row, writer)).iterator());
    }
  }

  private Offers.Details details(FieldValueList row, PaymentWriter writer) {
    String id = row.get(payee).getStringValue();
    Map<String, String> columns = new HashMap<>();
    texts.forEach(
        (name, index) -> {
          FieldValue value = row.get(index);
          columns.put(name, value.isNull() ? "" : value.getStringValue());
        });
    try {
      Payee checked = writer.payee(columns);
      return new Offers.Details(
          id, Json.write(checked.columns()), Fingerprint.of(checked.account()), null);
    } catch (BadDetails bad) {
      return new Offers.Details(id, null, null, bad.getMessage());
    }
  }
}
