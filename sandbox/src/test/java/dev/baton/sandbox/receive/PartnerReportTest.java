package dev.baton.sandbox.receive;

import static dev.baton.sandbox.ResultAssert.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.ledger.alert.Event;
import dev.baton.sandbox.Result;
import dev.baton.sandbox.Sandbox;
import dev.baton.sandbox.SandboxExtension;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SandboxExtension.class)
@Timeout(240)
class PartnerReportTest {
  private static final String DAY = "2027-01-04";

  private Sandbox sandbox;
  private Merchant shop;

  @BeforeEach
  void open(Sandbox given) {
    sandbox = given;
    shop = new Merchant(sandbox, "nacha");
  }

  @Test
  void aLateReportIsAwaitedLoadedAndFoundAgainByARedo() {
    pipeline(
        "format: csv, expect: 'fees-{{ business_date }}*.csv', delimiter: semicolon, columns: { Fee: numeric, day: date }");
    Result waited = sandbox.run("fees", DAY);
    assertThat(waited).halted("fees_in").says("fees-2027-01-04*.csv", "timeout is 3m");
    assertThat(sandbox.ledger().outbox().all())
        .noneMatch(it -> it.alert().event() == Event.RETRYING);

    leave(
        "fees-20270104_1.csv",
        "\uFEFFShop name;fee;Day\r\n\r\n\"Zoë;\"\"A\"\"\r\nB\";1.50;2027-01-03\r\n007;;\r\n;;\r\n\r\n");
    shop.poll(Duration.ofDays(2));
    assertThat(shop.bank.server().waiting()).hasSize(1);
    assertThat(sandbox.run("fees", DAY)).succeeded();
    assertThat(shop.bank.server().waiting()).isEmpty();
    Result redone = sandbox.redo("fees", DAY, "fees_in");

    assertThat(redone).succeeded();
    assertThat(rows(redone, "Shop_name, CAST(fee * 100 AS INT64), CAST(Day AS STRING)"))
        .containsExactly("[007, null, null]", "[Zoë;\"A\"\r\nB, 150, 2027-01-03]");
    assertThat(shop.open(Event.REPLY_SET_ASIDE)).isEmpty();
  }

  @Test
  void aNameWithNoDateIsEachRunsOwn() {
    pipeline("format: csv, expect: fees.csv");
    leave("fees.csv", "n\n1\n");
    assertThat(sandbox.run("fees", DAY)).succeeded();
    sandbox.pass(Duration.ofHours(24));
    assertThat(sandbox.run("fees", "2027-01-05")).halted("fees_in");
    leave("fees.csv", "n\n2\n");

    assertThat(rows(sandbox.redo("fees", DAY, "fees_in"), "n")).containsExactly("[1]");
    assertThat(rows(sandbox.run("fees", "2027-01-05"), "n")).containsExactly("[2]");
  }

  @Test
  void aFaultNamesItsLineAndNoDataAndACorrectionReplacesIt() {
    pipeline("format: csv, expect: '{{ business_date }}.csv', columns: { n: int64 }");
    Map.of(
            "n,m\n\n1,\"a\nb\"\nsecret,b\n", "On line 5, n is not a whole number",
            "n,m\n1,secret,c\n", "Line 2 has 3 columns",
            "n,m\n1,a\n2,\"secret\n", "Line 3 has a quote",
            "n;m\n", "delimiter: semicolon",
            "n,N\n", "columns 1 and 2",
            "secret\n", "no column n",
            "\n", "It is empty")
        .forEach(
            (text, saying) -> {
              leave(DAY + ".csv", text);
              Result result = sandbox.run("fees", DAY);
              assertThat(result).halted("fees_in").says(saying);
              assertThat(result.message()).doesNotContain("secret");
            });
    leave(DAY + ".csv", "n\n");
    assertThat(sandbox.run("fees", DAY).output("fees_in").rows()).isZero();
  }

  @Test
  void aBanksReplyCanBeExpectedToo() {
    sandbox.file(
        "ack.yaml",
        "name: ack\njobs:\n  get: { receive: { partner: p, expect: '*-accept.reply' }, timeout: 10m }\n");
    shop.bank.replies().delay(Duration.ofMinutes(1));
    assertThat(shop.payer.run(4)).succeeded();

    assertThat(sandbox.run("ack", "now")).succeeded();
    assertThat(shop.states()).containsOnly("ACCEPTED");
  }

  private void pipeline(String keys) {
    sandbox.file("all.sql", "SELECT * FROM {{ fees_in }}");
    sandbox.file(
        "fees.yaml",
        """
        name: fees
        zone: UTC
        schedule: "0 1 * * *"
        jobs:
          fees_in: { receive: { partner: p, %s }, timeout: 3m }
          copy: { sql: { file: all.sql } }
        """
            .formatted(keys));
  }

  private void leave(String name, String text) {
    shop.bank.replies().leave(name, text.getBytes(UTF_8));
  }

  private List<String> rows(Result result, String columns) {
    String table = result.output("copy").tables().get("copy");
    return sandbox
        .standIns()
        .bigQuery()
        .query("SELECT " + columns + " FROM `" + table + "` ORDER BY 1")
        .stream()
        .map(row -> row.values().toString())
        .toList();
  }
}
