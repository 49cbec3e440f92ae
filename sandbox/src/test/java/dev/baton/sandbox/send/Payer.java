package dev.baton.sandbox.send;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.ledger.alert.Alert;
import dev.baton.ledger.alert.Event;
import dev.baton.ledger.alert.Raised;
import dev.baton.ledger.money.Balance;
import dev.baton.ledger.money.FileRecord;
import dev.baton.sandbox.Result;
import dev.baton.sandbox.Sandbox;
import dev.baton.sandbox.Shell;
import dev.baton.sandbox.bank.Bank;
import dev.baton.sandbox.storage.StorageStandIn;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * The partner {@code p} with its bank, and a pipeline that pays at 01:00 UTC. On each day d of
 * January 2027 from the 4th, payee n earns 100 × d + n.
 */
public final class Payer {
  static final int PAYEES = 3;

  final Sandbox sandbox;
  public final Bank bank;
  private final String format;

  Payer(Sandbox sandbox) {
    this(sandbox, "nacha");
  }

  public Payer(Sandbox sandbox, String format) {
    this.sandbox = sandbox;
    this.format = format;
    bank = sandbox.standIns().bank("p", format).set("spikeFactor", "off");
    sandbox.file(
        "pay.yaml",
        """
        name: pay
        zone: UTC
        schedule: "0 1 * * *"
        jobs:
          book: { compile: { partner: p, earnings: earnings.sql, payees: payees.sql } }
          build: { needs: book, file: { partner: p } }
          deliver: { needs: build, send: { partner: p } }
        """);
    sandbox.file(
        "earnings.sql",
        """
        SELECT * FROM (
          SELECT CONCAT('k"', CAST(d AS STRING), ',', CAST(n AS STRING)) AS key, CONCAT('shop', CAST(n AS STRING)) AS payee,
                 @currency AS currency, 100 * d + n AS amount_minor,
                 TIMESTAMP_MICROS(1798675200000001 + d * 86400000000) AS earned_at
          FROM UNNEST([4, 5, 6, 7, 8]) AS d, UNNEST([1, 2, 3]) AS n)
        WHERE earned_at > @since AND earned_at <= @as_of
        """);
    sandbox.file(
        "payees.sql",
        IntStream.rangeClosed(1, PAYEES)
            .mapToObj(
                n ->
                    """
                    SELECT 'shop%d' AS payee, 'Zoë %d' AS name, '%s' AS account_number, '%s' AS iban,
                      '322271627' AS routing_number, '004' AS institution_number, '01234' AS transit_number,
                      '062-000' AS bsb, '001' AS bank_code, '0042' AS branch, '529.982.247-25' AS tax_id
                    """
                        .formatted(n, n, account(n), account(n)))
            .collect(joining("UNION ALL ")));
  }

  public String account(int n) {
    if (format.startsWith("pain")) {
      return List.of("NL91ABNA0417164300", "AT611904300234573201", "BE68539007547034").get(n - 1);
    }
    return "7654320" + n + (format.equals("cnab240") ? "-5" : "");
  }

  /** Moves the clock on to that day, if need be, and starts its run. */
  public Result run(int day) {
    reach(day);
    return sandbox.run("pay", date(day));
  }

  public Result only(int day, String... jobs) {
    reach(day);
    return sandbox.only("pay", date(day), jobs);
  }

  public void reach(int day) {
    Duration left =
        Duration.between(sandbox.clock().instant(), Instant.parse(date(day) + "T01:30:00Z"));
    if (!left.isNegative()) {
      sandbox.pass(left);
    }
  }

  /** By the bank's books, each payee has just what they earned up to that day. */
  public void assertPaidThrough(int day) {
    Map<String, Long> earned = new HashMap<>();
    for (int n = 1; n <= PAYEES; n++) {
      for (int d = 4; d <= day; d++) {
        earned.merge(account(n), 100L * d + n, Long::sum);
      }
    }
    assertThat(bank.books().unreadable()).isEmpty();
    assertThat(bank.books().paidByAccount()).isEqualTo(earned);
    assertThat(sandbox.ledger().books().balances("p")).singleElement().matches(Balance::holds);
  }

  public FileRecord file(int number) {
    return sandbox.ledger().books().files().find("p-" + number).orElseThrow();
  }

  Shell.Reply type(String afterFiles) {
    return new Shell(sandbox).type(("files " + afterFiles).split(" ", -1));
  }

  /** Types the command, which must succeed, and returns what it printed. */
  public String must(String afterFiles) {
    Shell.Reply reply = type(afterFiles);
    assertThat(reply.exit()).as(reply.toString()).isZero();
    return reply.out();
  }

  void refuses(String afterFiles, String saying) {
    Shell.Reply reply = type(afterFiles);
    assertThat(reply.exit()).as(reply.toString()).isEqualTo(2);
    assertThat(reply.err()).contains(saying);
  }

  public List<Alert> open(Event event) {
    return sandbox.ledger().outbox().open().stream()
        .map(Raised::alert)
        .filter(alert -> alert.event() == event)
        .toList();
  }

  /** Where the stand-in keeps an object of the bucket. */
  Path object(String name) {
    return bank.received()
        .resolve("../../../storage/" + StorageStandIn.BUCKET)
        .normalize()
        .resolve(name);
  }

  public JdbcTemplate sql() {
    return new JdbcTemplate(sandbox.ledgerSettings().dataSource());
  }

  /** Takes a backup of the whole ledger, and returns what restores it. */
  public Runnable backUp() {
    List<String> tables =
        sql()
            .query(
                "SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND tablename NOT LIKE 'flyway%'",
                (row, n) -> row.getString(1));
    sql().execute("CREATE SCHEMA backup;" + each(tables, "CREATE TABLE backup.# AS TABLE #;"));
    return () ->
        sql()
            .execute(
                "SET session_replication_role = replica;"
                    + each(
                        tables,
                        "DELETE FROM #; INSERT INTO # OVERRIDING SYSTEM VALUE TABLE backup.#;"));
  }

  private static String each(List<String> tables, String statement) {
    return tables.stream().map(table -> statement.replace("#", table)).collect(joining());
  }

  static String date(int day) {
    return "2027-01-%02d".formatted(day);
  }
}
