package dev.baton.sandbox.compile;

import static dev.baton.sandbox.ResultAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.sandbox.Result;
import dev.baton.sandbox.Sandbox;
import dev.baton.sandbox.SandboxExtension;
import dev.baton.sandbox.bigquery.ZetaSql;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** A query that gives something else than it should books nothing. */
@ExtendWith(SandboxExtension.class)
class BadSourceTest {
  private Shop shop;

  @BeforeEach
  void open(Sandbox sandbox) {
    shop = new Shop(sandbox);
  }

  private static final String GOOD =
      "SELECT 'k' AS key, 'ann' AS payee, 'USD' AS currency, 100 AS amount_minor, @as_of AS earned_at";

  @Test
  void badEarningsHaltWithCountsAndTheTable() {
    Map.of(
            GOOD.replace("100", "CAST(100 AS FLOAT64)"),
            "amount_minor is FLOAT64",
            GOOD.replace("100", "NUMERIC '100.5'"),
            "amount_minor is not a whole number that fits INT64 in 1 row",
            GOOD.replace("AS amount_minor", "AS amount"),
            "it has no column amount_minor",
            GOOD.replace("@as_of", "@business_date"),
            "earned_at is DATE, and must be TIMESTAMP",
            GOOD.replace("@as_of", "CAST(NULL AS TIMESTAMP)"),
            "earned_at is NULL in 1 row",
            GOOD.replace("'ann'", "CAST(NULL AS STRING)"),
            "payee is NULL in 1 row",
            GOOD.replace("'k'", "''"),
            "key is not 1 to 256 characters",
            GOOD.replace("'ann'", "'ann\\n'"),
            "payee is not 1 to 256 characters without control characters in 1 row",
            GOOD + " UNION ALL " + GOOD + " UNION ALL " + GOOD,
            "key is repeated in 2 rows",
            GOOD.replace("USD", "EUR"),
            "currency is not USD in 1 row")
        .forEach(
            (sql, fault) ->
                assertThat(shop.earningsSql(sql).run(1))
                    .halted("book")
                    .says(
                        "earnings.sql",
                        fault,
                        "sandbox.baton_runs.us__20261201T1200__book__earnings"));
    assertThat(shop.books().balances("us")).isEmpty();
  }

  @Test
  void badPayeesHaltAndQuoteNoAccount() {
    String good =
        "SELECT 'ann' AS payee, 'Ann' AS name, '021000021' AS routing_number, '4455667' AS account_number";
    shop.earningsSql(GOOD);
    Map.of(
            good.replace("'4455667'", "4455667"),
            "account_number is INT64, and must be STRING, since a number has lost its leading zeros",
            good.replace("routing_number", "aba"),
            "it has no column routing_number",
            good + ", 'savings' AS acount_type",
            "acount_type looks like a misspelling of account_type",
            good.replace("'ann'", "CAST(NULL AS STRING)"),
            "payee is NULL in 1 row")
        .forEach(
            (sql, fault) -> {
              Result result = shop.payeesSql(sql).run(1);
              assertThat(result).halted("book").says("payees.sql", fault);
              assertThat(result.message()).doesNotContain("4455667");
            });
    assertThat(shop.books().balances("us")).isEmpty();
  }

  @Test
  void takesColumnsInAnyCaseAndOrderWholeNumbersAsIdsAndAnyTextAsText() {
    shop.earningsSql(
            """
            SELECT @as_of AS Earned_At, NUMERIC '250' AS amount_minor, 'x' AS note, 7 AS payee,
              'USD' AS currency, 'it\\'s \\\\N, "é😀"' AS KEY
            """)
        .payeesSql(
            """
            SELECT 7 AS payee, 'Zoë' AS Name, '021000021' AS routing_number, '007' AS account_number,
              CAST(NULL AS STRING) AS account_type, 'DE00' AS iban, 12 AS bsb
            """);

    assertThat(shop.pay(1)).containsExactly("7 250");
    assertThat(shop.sql().queryForList("SELECT key FROM earnings", String.class))
        .containsExactly("it's \\N, \"é😀\"");
    assertThat(shop.sql().queryForObject("SELECT details FROM payouts", String.class))
        .contains("\"007\"", "\"Zoe\"");
    assertThat(ZetaSql.assertAllGoogleSql(shop.sandbox.standIns().bigQuery()))
        .anyMatch(sql -> sql.contains("TRUNC"));
  }
}
