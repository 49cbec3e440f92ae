package dev.baton.sandbox.compile;

import static dev.baton.sandbox.ResultAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Streams;
import dev.baton.ledger.money.Balance;
import dev.baton.ledger.money.Batch;
import dev.baton.sandbox.Sandbox;
import dev.baton.sandbox.SandboxExtension;
import java.math.BigInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.jdbc.core.simple.JdbcClient;

@ExtendWith(SandboxExtension.class)
class VolumeTest {
  /** Enough for several pages, fetches and chunks of COPY. */
  private static final int PAYEES = Integer.getInteger("payees", 25_000);

  @Test
  void everyRowOfManyPagesIsBookedAndReadBack(Sandbox sandbox) {
    String numbers = " FROM UNNEST(GENERATE_ARRAY(1, " + PAYEES + ")) AS n";
    Shop shop =
        new Shop(sandbox)
            .earningsSql(
                "SELECT CONCAT('order-', CAST(n AS STRING)) AS key, n AS payee, @currency AS currency,"
                    + " n AS amount_minor, TIMESTAMP_MICROS(UNIX_MICROS(TIMESTAMP '2026-12-01') + n) AS earned_at"
                    + numbers)
            .payeesSql(
                "SELECT n AS payee, CONCAT('Shop ', CAST(n AS STRING)) AS name, '021000021' AS"
                    + " routing_number, LPAD(CAST(n AS STRING), 10, '0') AS account_number"
                    + numbers);
    long total = (long) PAYEES * (PAYEES + 1) / 2;

    assertThat(shop.run(1)).succeeded();
    // The second day finds every key booked, and takes the first day's batch apart.
    assertThat(shop.run(2).output("book").summary()).startsWith("0 new earnings");

    var batches = shop.books().batches();
    Batch.Range range = batches.unfiled("us").orElseThrow();
    assertThat(range.total()).isEqualTo(total);
    long right =
        batches.payouts(
            range,
            all ->
                Streams.stream(all)
                    .filter(payout -> payout.payee().equals(String.valueOf(payout.amount())))
                    .filter(payout -> payout.details().contains("Shop " + payout.amount() + '"'))
                    .count());
    int earnings =
        JdbcClient.create(shop.sql())
            .sql("SELECT count(payout) FROM earnings")
            .query(Integer.class)
            .single();
    assertThat(right).isEqualTo(earnings).isEqualTo(PAYEES);
    assertThat(shop.books().balances("us"))
        .singleElement()
        .matches(Balance::holds)
        .extracting(Balance::inFlight)
        .isEqualTo(BigInteger.valueOf(total));
  }
}
