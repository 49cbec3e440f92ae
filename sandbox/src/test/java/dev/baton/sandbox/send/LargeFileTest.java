package dev.baton.sandbox.send;

import static dev.baton.sandbox.ResultAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.ledger.money.Balance;
import dev.baton.sandbox.Sandbox;
import dev.baton.sandbox.SandboxExtension;
import dev.baton.sandbox.bank.Rail;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.nio.file.Files;
import java.util.LongSummaryStatistics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SandboxExtension.class)
@Timeout(1_200)
class LargeFileTest {
  /** Enough for several fetches. */
  private static final int PAYEES = Integer.getInteger("payees", 12_000);

  @Test
  void manyPayoutsAreSplitAtTheFormatsTotalDeliveredAndImported(Sandbox sandbox)
      throws IOException {
    Payer payer = new Payer(sandbox, "aba");
    // The bank's own books are all in memory.
    payer.bank.sweepAtOnce(false);
    // One and a half times what an ABA file can total.
    long each = 15_000_000_000L / PAYEES;
    String numbers = " FROM UNNEST(GENERATE_ARRAY(1, " + PAYEES + ")) AS n";
    sandbox.file(
        "earnings.sql",
        "SELECT CONCAT('k', CAST(n AS STRING)) AS key, n AS payee, @currency AS currency, %d AS amount_minor,"
                .formatted(each)
            + " TIMESTAMP_MICROS(UNIX_MICROS(@since) + n) AS earned_at"
            + numbers);
    sandbox.file(
        "payees.sql",
        "SELECT n AS payee, 'Shop' AS name, '062-000' AS bsb, CAST(n AS STRING) AS account_number"
            + numbers);
    Runnable restore = payer.backUp();

    assertThat(payer.run(4)).succeeded();
    restore.run();
    payer.must("import p");

    LongSummaryStatistics got = new LongSummaryStatistics();
    for (String name : payer.bank.server().uploaded()) {
      try (InputStream in = Files.newInputStream(payer.bank.server().uploads().resolve(name))) {
        Rail.of("aba").parse(in, entry -> got.accept(entry.amountMinor()));
      }
    }
    assertThat(payer.bank.server().uploaded()).hasSize(2);
    assertThat(got.getCount()).isEqualTo(PAYEES);
    assertThat(got.getSum()).isEqualTo(each * PAYEES);
    assertThat(sandbox.ledger().books().balances("p"))
        .singleElement()
        .matches(Balance::holds)
        .extracting(Balance::inFlight)
        .isEqualTo(BigInteger.valueOf(got.getSum()));
  }
}
