package dev.baton.sandbox.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.ledger.money.Balance;
import dev.baton.sandbox.Jvm;
import dev.baton.sandbox.bank.Bank;
import dev.baton.sandbox.bank.BankBooks;
import dev.baton.sandbox.stack.DevServer;
import dev.baton.starter.Started;
import dev.baton.workflows.run.Ending;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.JdbcTemplate;

@EnabledIfSystemProperty(named = "simulation.payouts", matches = "\\d+")
@Timeout(value = 30, unit = TimeUnit.MINUTES)
class MillionTest {
  private static final String PIPELINE =
      """
      name: pay
      retry: { attempts: 1 }
      jobs:
        book: { compile: { partner: p, earnings: earnings.sql, payees: payees.sql } }
        build: { needs: book, file: { partner: p } }
        deliver: { needs: build, send: { partner: p } }
      """;

  private static final String EARNINGS =
      """
      SELECT CONCAT('order-', CAST(n AS STRING)) AS key, n AS payee, @currency AS currency,
        100 + MOD(n, 1000) AS amount_minor, TIMESTAMP_MICROS(UNIX_MICROS(@as_of) - n) AS earned_at
      """;

  private static final String PAYEES =
      """
      SELECT n AS payee, CONCAT('Shop ', CAST(n AS STRING)) AS name, '322271627' AS routing_number,
        CAST(700000000 + n AS STRING) AS account_number
      """;

  @Test
  void payoutsGoFromEarningsToTheBankThroughAHeapOf256Megabytes(@TempDir Path folder)
      throws Exception {
    int payouts = Integer.getInteger("simulation.payouts", 0);
    String numbers = "FROM UNNEST(GENERATE_ARRAY(1, " + payouts + ")) AS n";
    try (var server = new DevServer(folder)) {
      Bank bank = server.standIns().bank("p", "nacha").sweepAtOnce(false);
      server.file("pay.yaml", PIPELINE);
      server.file("earnings.sql", EARNINGS + numbers);
      server.file("payees.sql", PAYEES + numbers);
      Jvm worker = server.startWorker(Map.of(), "-Xmx256m", "-XX:+ExitOnOutOfMemoryError");

      Started started = server.start("{\"pipeline\": \"pay\"}");
      var end = CompletableFuture.supplyAsync(started::awaitEnd);
      CompletableFuture.anyOf(end, worker.process().onExit()).get();

      assertThat(worker.process().isAlive()).as(worker.output()).isTrue();
      assertThat(end.get().state()).as(end.get().message()).isEqualTo(Ending.State.SUCCEEDED);
      new JdbcTemplate(server.ledgerSettings().dataSource())
          .queryForList(
              "SELECT job, (ended_at - started_at)::text AS took FROM attempts ORDER BY started_at")
          .forEach(System.out::println);
      bank.replies().silent(true);
      bank.sweep();
      BankBooks books = bank.books();
      assertThat(books.unreadable()).isEmpty();
      assertThat(books.paidByAccount().size())
          .isEqualTo(books.bookings().size())
          .isEqualTo(payouts);
      assertThat(books.bookings().stream().map(it -> it.entry()))
          .allMatch(it -> it.amountMinor() == 100 + Long.parseLong(it.account()) % 1000);
      assertThat(server.ledger().books().balances("p")).singleElement().matches(Balance::holds);
    }
  }
}
