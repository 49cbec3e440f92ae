package dev.baton.sandbox.compile;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Streams;
import dev.baton.ledger.alert.Alert;
import dev.baton.ledger.alert.Event;
import dev.baton.ledger.alert.Raised;
import dev.baton.ledger.money.Balance;
import dev.baton.ledger.money.Batch;
import dev.baton.ledger.money.Books;
import dev.baton.ledger.money.Fact;
import dev.baton.ledger.money.PaymentFile;
import dev.baton.sandbox.Result;
import dev.baton.sandbox.ResultAssert;
import dev.baton.sandbox.Sandbox;
import dev.baton.sandbox.Shell;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * A partner who pays from 1 December 2026, and a pipeline of its name that compiles at noon UTC.
 * Days are those of that December. Filing and the bank's verdicts are written straight to the
 * ledger.
 */
final class Shop {
  static final String ACCOUNT = "000123456789";
  static final String ROUTING = "021000021";
  private static final String WINDOW = "earned_at > @since AND earned_at <= @as_of";

  final Sandbox sandbox;
  private final String partner;
  private final Map<String, String> earnings = new LinkedHashMap<>();
  private final Map<String, String> payees = new LinkedHashMap<>();
  private String where = WINDOW;
  private int files;

  Shop(Sandbox sandbox) {
    this(sandbox, "us");
  }

  Shop(Sandbox sandbox, String partner) {
    this.sandbox = sandbox;
    this.partner = partner;
    Map.of(
            "format", "nacha",
            "zone", "UTC",
            "calendar", "fed",
            "payFrom", "2026-12-01",
            "firstFileNumber", "1",
            "firstTraceNumber", "1",
            "silence.paidAfterDays", "2",
            "originator.name", "Shop",
            "originator.routingNumber", ROUTING,
            "originator.companyId", "1234567890")
        .forEach(this::set);
    Map.of(
            "host", "127.0.0.1",
            "hostKey", "SHA256:" + "A".repeat(43),
            "user", "shop",
            "password", "unused",
            "delivery", "rename")
        .forEach((key, value) -> set("sftp." + key, value));
    keys("").payee("ann").payee("bob");
  }

  Shop set(String key, String value) {
    sandbox.set("baton.partners." + partner + "." + key, value);
    return this;
  }

  /** Further keys of {@code compile:}, each after a comma. */
  Shop keys(String keys) {
    sandbox.file(
        partner + "/pipeline.yaml",
        """
        name: %s
        zone: UTC
        schedule: "0 12 * * *"
        tags: { team: money }
        jobs:
          book: { compile: { partner: %s, earnings: earnings.sql, payees: payees.sql%s } }
        """
            .formatted(partner, partner, keys));
    return this;
  }

  Shop earn(String key, String payee, long amount, int day) {
    return earn(key, payee, amount, "%02d 06:00:00".formatted(day));
  }

  Shop earn(String key, String payee, long amount, String dayAndTime) {
    earnings.put(
        key,
        "SELECT '%s' AS key, '%s' AS payee, @currency AS currency, %d AS amount_minor, TIMESTAMP '2026-12-%s+00' AS earned_at"
            .formatted(key, payee, amount, dayAndTime));
    return where(where);
  }

  Shop drop(String key) {
    earnings.remove(key);
    return where(where);
  }

  Shop where(String condition) {
    where = condition;
    return earningsSql("SELECT * FROM (" + union(earnings) + ") WHERE " + where);
  }

  Shop earningsSql(String sql) {
    sandbox.file(partner + "/earnings.sql", sql);
    return this;
  }

  Shop payee(String id) {
    return payee(id, id, id, ROUTING, ACCOUNT);
  }

  /** Rows with different labels may be about one payee. */
  Shop payee(String label, String id, String name, String routing, String account) {
    payees.put(
        label,
        "SELECT '%s' AS payee, '%s' AS name, '%s' AS routing_number, '%s' AS account_number"
            .formatted(id, name, routing, account));
    return payeesSql(union(payees));
  }

  Shop payeesSql(String sql) {
    sandbox.file(partner + "/payees.sql", sql);
    return this;
  }

  Result run(int day) {
    return sandbox.run(partner, date(day));
  }

  Result redo(int day) {
    return sandbox.redo(partner, date(day), "book");
  }

  /** Compiles and files the day, checks the balance, and returns its payouts. */
  List<String> pay(int day) {
    ResultAssert.assertThat(run(day)).succeeded();
    List<String> payouts = unfiled();
    books().batches().unfiled(partner).ifPresent(this::file);
    assertThat(books().balances(partner)).allMatch(Balance::holds);
    return payouts;
  }

  /** Each as its payee and amount. */
  List<String> unfiled() {
    return books().batches().unfiled(partner).map(this::payouts).orElse(List.of());
  }

  List<String> payouts(Batch.Range range) {
    return books()
        .batches()
        .payouts(range, all -> Streams.stream(all).map(p -> p.payee() + " " + p.amount()).toList());
  }

  /** The files are called {@code us-1}, {@code us-2} and so on. */
  void file(Batch.Range range) {
    String id = partner + "-" + ++files;
    Instant now = sandbox.clock().instant();
    var file =
        new PaymentFile(
            id,
            partner,
            files,
            range.batch().id(),
            range.firstReference(),
            range.lastReference(),
            range.count(),
            range.total(),
            1,
            id,
            id,
            range.batch().businessDate(),
            "",
            id,
            now);
    books().files().apply(new Fact.Built(file, Map.of()));
    books().files().apply(new Fact.Delivered(id, "sent", now));
  }

  void verdict(String payee, int day, String verdict) {
    books()
        .credits()
        .reconcile(
            sql()
                .query(
                    "UPDATE payouts SET verdict = ? WHERE payee = ? AND business_date = ?::date RETURNING reference",
                    (row, n) -> row.getString(1),
                    verdict,
                    payee,
                    date(day)));
  }

  /** Each as its payee and reason. */
  List<String> holds() {
    return books().holds().list(partner, null).stream()
        .map(hold -> hold.payee() + ": " + hold.reason())
        .toList();
  }

  List<Alert> open(Event event) {
    return sandbox.ledger().outbox().open().stream()
        .map(Raised::alert)
        .filter(alert -> alert.event() == event)
        .toList();
  }

  Shell.Reply release(String option, String value) {
    return type("release", partner, option, value, "--reason", "checked");
  }

  Shell.Reply type(String... afterPayouts) {
    return new Shell(sandbox)
        .type(Stream.concat(Stream.of("payouts"), Stream.of(afterPayouts)).toArray(String[]::new));
  }

  Books books() {
    return sandbox.ledger().books();
  }

  JdbcTemplate sql() {
    return new JdbcTemplate(sandbox.ledgerSettings().dataSource());
  }

  private static String date(int day) {
    return "2026-12-%02d".formatted(day);
  }

  private static String union(Map<String, String> rows) {
    return String.join("\nUNION ALL ", rows.values());
  }
}
