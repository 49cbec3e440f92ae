package dev.baton.sandbox.send;

import static dev.baton.sandbox.ResultAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.sandbox.Sandbox;
import dev.baton.sandbox.SandboxExtension;
import dev.baton.sandbox.bank.Bank;
import dev.baton.sandbox.bank.server.Step;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@ExtendWith(SandboxExtension.class)
@Timeout(180)
class ReportTest {
  private static final String DAY = "2027-01-04";

  private static Bank partner(Sandbox sandbox, String keys, String sql) {
    sandbox.file("sales.sql", sql);
    sandbox.file(
        "sales.yaml",
        """
        name: sales
        zone: UTC
        schedule: "0 1 * * *"
        jobs:
          write: { file: { partner: acme, %s } }
          deliver: { needs: write, send: { partner: acme } }
        """
            .formatted(keys));
    return sandbox.standIns().reportPartner("acme");
  }

  private static Bank partner(Sandbox sandbox, String sql) {
    return partner(
        sandbox, "format: csv, query: sales.sql, name: 'sales-{{ business_date }}.csv'", sql);
  }

  @Test
  void formulasAreTextAndNegativeNumbersAreNumbers(Sandbox sandbox) throws IOException {
    Bank partner =
        partner(
                sandbox,
                """
                SELECT -5 AS a, CAST(-12.5 AS FLOAT64) AS b, '-0.50' AS c, '=1+1' AS d, '-2+3' AS e, ' @x' AS f, 'a;+b' AS g,
                  'Zoë, "Z"' AS h, CAST(NULL AS STRING) AS i, @as_of AS j, @business_date AS k, TRUE AS l
                """)
            .withPgp();

    assertThat(sandbox.run("sales", DAY)).succeeded();

    assertThat(Files.readString(partner.received().resolve("sales-2027-01-04.csv")))
        .isEqualTo(
            "a,b,c,d,e,f,g,h,i,j,k,l\r\n"
                + "-5,-12.5,-0.50,'=1+1,'-2+3,' @x,a;'+b,\"Zoë, \"\"Z\"\"\",,2027-01-04T01:00:00Z,2027-01-04,true\r\n");
  }

  @Test
  void aRedoReplacesAnUnsentReportAndFollowsASentOneAsANewVersion(Sandbox sandbox) {
    Bank partner = partner(sandbox, "SELECT 1 AS n").sweepAtOnce(false);
    sandbox.only("sales", DAY, "write");
    sandbox.file("sales.sql", "SELECT 2 AS n");
    partner.faults().dropAfter(Step.RENAME);
    assertThat(sandbox.redo("sales", DAY, "write")).succeeded();
    sandbox.file("sales.sql", "SELECT 3 AS n");

    assertThat(sandbox.redo("sales", DAY, "write")).succeeded();

    partner.sweep();
    assertThat(partner.books().files()).hasSize(2);
    assertThat(partner.received().resolve("sales-2027-01-04.csv")).hasContent("n\n2");
    assertThat(partner.received().resolve("sales-2027-01-04-v2.csv")).hasContent("n\n3");
  }

  @Test
  void aColumnThatNoCellCanHoldIsNamed(Sandbox sandbox) {
    partner(sandbox, "SELECT [1, 2] AS sizes");

    assertThat(sandbox.run("sales", DAY)).halted("write").says("The column sizes of sales.sql");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "format: csv | needs query and name too",
        "format: csv, query: sales.sql, name: ../x.csv | must be 1 to 100 letters"
      })
  void aReportThatIsBadlyDescribedIsRefused(String keys, String saying, Sandbox sandbox) {
    partner(sandbox, keys, "SELECT 1 AS n");

    assertThat(sandbox.run("sales", DAY)).refused(saying);
  }
}
