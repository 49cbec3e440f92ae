package dev.baton.sandbox.demo;

import static dev.baton.sandbox.ResultAssert.assertThat;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.definitions.Pipeline;
import dev.baton.definitions.PipelineFolder;
import dev.baton.sandbox.Postgres;
import dev.baton.sandbox.Result;
import dev.baton.sandbox.Sandbox;
import dev.baton.sandbox.SandboxCli;
import dev.baton.sandbox.bigquery.ZetaSql;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.EnumMap;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each shipped payout pipeline, started with no {@code at} on Easter Sunday. */
@Timeout(120)
class ShippedPayoutsTest {
  private static final Instant EASTER = Instant.parse("2027-03-28T12:00:00Z");
  private static final Rewards REWARDS = new Rewards(EASTER);
  private static final Map<Market, Result> RESULTS = new EnumMap<>(Market.class);

  private static Sandbox sandbox;

  @BeforeAll
  @Timeout(300)
  static void payEveryone(@TempDir Path folder) {
    sandbox = new Sandbox(folder, EASTER, Postgres.shared());
    sandbox.set("baton.pipelines", SandboxCli.shippedPipelines().toString());
    REWARDS.writeTo(sandbox.standIns().spanner());
    for (Market market : Market.values()) {
      sandbox.standIns().bank(market.partner(), market.format());
    }
    for (Market market : Market.values()) {
      RESULTS.put(market, sandbox.run(market.pipeline(), null));
    }
    assertThat(sandbox.run("bank-replies", "now")).succeeded();
  }

  @AfterAll
  static void close() {
    sandbox.close();
  }

  @ParameterizedTest
  @CsvSource({
    "AUSTRALIA, 2027-03-25",
    "EUROPE, 2027-03-25",
    "BRAZIL, 2027-03-25",
    "CANADA, 2027-03-25",
    "US, 2027-03-26"
  })
  void theBankPaysWhatWasEarnedByItsLastOpenDayAndIsHeard(Market market, LocalDate day) {
    var bank = sandbox.standIns().bank(market.partner());
    Pipeline pipeline = new PipelineFolder(SandboxCli.shippedPipelines()).find(market.pipeline());
    Instant asOf = day.atTime(8, 0).atZone(pipeline.timetable().zone()).toInstant();

    assertThat(RESULTS.get(market)).succeeded();
    assertThat(bank.settings())
        .containsEntry("zone", pipeline.timetable().zone().getId())
        .containsEntry("calendar", pipeline.calendar().name());
    assertThat(bank.books().paidByAccount())
        .isEqualTo(
            market.merchants().stream()
                .collect(toMap(it -> it.account(0), it -> REWARDS.earned(it, asOf))));
    assertThat(sandbox.ledger().books().stories(market.code() + "-1", 1, account -> ""))
        .singleElement()
        .satisfies(story -> assertThat(story.payouts().get(0).state()).isIn("accepted", "paid"));
  }

  @Test
  void nothingIsPublishedSinceTheTablesHoldBankDetails() {
    assertThat(sandbox.standIns().bigQuery().tables().keySet())
        .anyMatch(name -> name.contains("bank_accounts"))
        .noneMatch(name -> name.startsWith("baton."));
  }

  @Test
  void theShippedSqlAndAllThatBatonMadeOfItAreGoogleSql() {
    assertThat(String.join("\n", ZetaSql.assertAllGoogleSql(sandbox.standIns().bigQuery())))
        .contains("'refund-'", "a.routing_number", "COUNTIF(payee IS NULL)");
  }
}
