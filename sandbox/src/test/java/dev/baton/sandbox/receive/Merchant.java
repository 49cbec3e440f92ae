package dev.baton.sandbox.receive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.ledger.Output;
import dev.baton.ledger.alert.Alert;
import dev.baton.ledger.alert.Event;
import dev.baton.ledger.money.Balance;
import dev.baton.ledger.money.References;
import dev.baton.sandbox.Result;
import dev.baton.sandbox.ResultAssert;
import dev.baton.sandbox.Sandbox;
import dev.baton.sandbox.Shell;
import dev.baton.sandbox.bank.Bank;
import dev.baton.sandbox.send.Payer;
import java.time.Duration;
import java.util.List;

/**
 * A {@link Payer} who also polls for replies. Its first file, {@code p-1}, pays 4.01, 4.02 and
 * 4.03.
 */
final class Merchant {
  final Payer payer;
  final Bank bank;
  private final Sandbox sandbox;
  private int reports;

  Merchant(Sandbox sandbox, String format) {
    this.sandbox = sandbox;
    payer = new Payer(sandbox, format);
    bank = payer.bank;
    sandbox.file("poll.yaml", "name: poll\njobs:\n  get: { receive: { partner: p } }\n");
  }

  /** Delivers the first file, of which the bank says nothing. */
  Merchant payInSilence() {
    bank.replies().silent(true);
    ResultAssert.assertThat(payer.run(4)).succeeded();
    bank.replies().silent(false);
    return this;
  }

  Result tryPoll(Duration later) {
    sandbox.pass(later);
    return sandbox.run("poll", "now");
  }

  Output poll(Duration later) {
    Result result = tryPoll(later);
    ResultAssert.assertThat(result).succeeded();
    assertThat(sandbox.ledger().books().balances("p")).allMatch(Balance::holds);
    return result.output("get");
  }

  Output poll() {
    return poll(Duration.ofMinutes(2));
  }

  List<String> states() {
    return column("SELECT state FROM payout_states WHERE file = 'p-1' ORDER BY reference");
  }

  /** What is owed again to each payee who has a credit. */
  List<String> credits() {
    return column("SELECT payee || ' ' || sum(amount) FROM credits GROUP BY payee ORDER BY payee");
  }

  List<String> column(String sql) {
    return payer.sql().query(sql, (row, n) -> row.getString(1));
  }

  String reference(int payee) {
    return References.of(payer.file(1).file().batch(), payee);
  }

  /** A pain.002 about the first file. Each payout is its reference, status and reason. */
  byte[] status(String fileStatus, String... payouts) {
    StringBuilder details = new StringBuilder();
    for (String payout : payouts) {
      String[] parts = payout.split(" ", 2);
      details.append(
          "<TxInfAndSts><OrgnlEndToEndId>%s</OrgnlEndToEndId>%s</TxInfAndSts>"
              .formatted(parts[0], code("TxSts", parts[1])));
    }
    return """
        <Document xmlns="urn:iso:std:iso:20022:tech:xsd:pain.002.001.03"><CstmrPmtStsRpt>
        <GrpHdr><MsgId>%d</MsgId></GrpHdr>
        <OrgnlGrpInfAndSts><OrgnlMsgId>%s</OrgnlMsgId>%s</OrgnlGrpInfAndSts>
        <OrgnlPmtInfAndSts>%s</OrgnlPmtInfAndSts></CstmrPmtStsRpt></Document>
        """
        .formatted(++reports, payer.file(1).file().bankId(), code("GrpSts", fileStatus), details)
        .getBytes(UTF_8);
  }

  void hears(String fileStatus, String... payouts) {
    bank.replies().leave("status-" + reports + ".xml", status(fileStatus, payouts));
    poll();
  }

  List<String> open(Event event) {
    return payer.open(event).stream().map(Alert::cause).toList();
  }

  String id(String state) {
    return column("SELECT id FROM reply_files WHERE state = '" + state + "'").get(0);
  }

  Shell.Reply type(String command) {
    return new Shell(sandbox).type(command.split(" ", -1));
  }

  String must(String command) {
    Shell.Reply reply = type(command);
    assertThat(reply.exit()).as(reply.toString()).isZero();
    return reply.out();
  }

  private static String code(String tag, String statusAndReason) {
    String[] parts = statusAndReason.split(" ", 2);
    return (parts[0].isEmpty() ? "" : "<%s>%s</%s>".formatted(tag, parts[0], tag))
        + (parts.length == 1 ? "" : "<StsRsnInf><Rsn><Cd>" + parts[1] + "</Cd></Rsn></StsRsnInf>");
  }
}
