package dev.baton.sandbox.stack;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.ledger.Ledger;
import dev.baton.ledger.LedgerSettings;
import dev.baton.sandbox.Jvm;
import dev.baton.sandbox.Loopback;
import dev.baton.sandbox.SandboxCli;
import dev.baton.sandbox.http.ServiceStandIn;
import dev.baton.starter.cli.Cli;
import dev.baton.workflows.RunId;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code baton sandbox}, as a user runs it. */
class SandboxCommandTest {
  @TempDir Path folder;
  private final List<Jvm> started = new ArrayList<>();

  @BeforeEach
  void needsTemporal() {
    DevServer.requireCli();
  }

  @AfterEach
  void stop() {
    started.forEach(Jvm::close);
  }

  @Test
  void thePastedLinesRunTheShippedPipelinesAndEvenKillLeavesNoProcess() throws Exception {
    Jvm sandbox = sandbox(Map.of(), Loopback.freePort());

    assertThat(shell(sandbox.awaitLine("temporal workflow start")).awaitExit()).isZero();
    sandbox.awaitLine("succeeded: 8 jobs done now");
    assertThat(sandbox.output().lines()).anyMatch(line -> line.startsWith("ready"));
    // At most times of day the run would not have waited anyway.
    String url = sandbox.awaitLine("BATON_LEDGER_URL='").replaceAll(".*'(.*)'.*", "$1");
    var ledger = new Ledger(new LedgerSettings(url, null, null).dataSource(), Clock.systemUTC());
    RunId run = ledger.runs().latest("nightly").orElseThrow().run().id();
    assertThat(ledger.jobs().tree(run).node("usage_report").notBefore()).isNull();

    for (String command : sandbox.awaitLine("payouts balance").split(" && ", -1)) {
      Jvm baton = baton(sandbox, command.replace("./baton ", ""));
      assertThat(baton.awaitExit()).as(baton.output()).isZero();
    }
    assertThat(folder.resolve("out/sandbox-1/bank/au_bank/received")).isNotEmptyDirectory();

    List<ProcessHandle> processes = processesOf(sandbox);
    sandbox.signal("KILL");
    Jvm.await("its processes to end", () -> processes.stream().noneMatch(this::runs));
  }

  @Test
  void runsAUsersPipelineOnTheirTablesWhateverTheirEnvironmentNames() throws Exception {
    write("data/my_shop/orders.csv", "\uFEFFzip,total\r\n00501,1.50\r\n00501,2\r\n=A1,3\r\n");
    write(
        "pipelines/totals.sql", "SELECT zip, SUM(total) AS t FROM {{ my_shop.orders }} GROUP BY 1");
    try (var decoy = ServerSocketChannel.open();
        var own = ServiceStandIn.start()) {
      decoy.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      decoy.configureBlocking(false);
      String elsewhere = "127.0.0.1:" + decoy.socket().getLocalPort();
      // The sandbox takes this way of writing the service's address for another machine.
      String unlisted = own.url().replace("127.0.0.1", "[::ffff:127.0.0.1]");
      write(
          "pipelines/mine.yaml",
          """
          name: mine
          jobs:
            copy: { export: { database: my_shop } }
            totals: { sql: { file: totals.sql } }
            tell:
              http: { url: "${crm.url}/${crm.region}/${crm.tier}", auth: { googleIdToken: true } }
            poll: { receive: { partner: acme } }
            away: { http: { url: "${away.url}" } }
          """);
      write("application.yaml", "spring.temporal.connection.api-key: secret");
      Map<String, String> environment =
          new HashMap<>(
              Map.of(
                  "TEMPORAL_ADDRESS",
                  elsewhere,
                  "TEMPORAL_API_KEY",
                  "secret",
                  "SPRING_TEMPORAL_CONNECTION_TARGET",
                  elsewhere,
                  "SPRING_CONFIG_IMPORT",
                  "file:application.yaml",
                  "BATON_LEDGER_URL",
                  "jdbc:postgresql://" + elsewhere + "/baton",
                  "BATON_BIGQUERY_PUBLISHEDDATASET",
                  "production",
                  "SPANNER_EMULATOR_HOST",
                  elsewhere,
                  "CRM_REGION",
                  "east",
                  "CRM_TIER",
                  "overruled",
                  "AWAY_URL",
                  unlisted));
      environment.put("BATON_PARTNERS_ACME_SFTP_PORT", "" + decoy.socket().getLocalPort());
      Jvm sandbox =
          sandbox(
              environment,
              Loopback.freePort(),
              "--pipelines=pipelines",
              "--set=crm.tier=gold",
              "--bank=acme=nacha");

      assertThat(baton(sandbox, "run mine").output())
          .contains("4 jobs done now, 1 halted", "away: The sandbox calls only this machine");
      List<ProcessHandle> processes = processesOf(sandbox);
      sandbox.signal("TERM");

      assertThat(processes).noneMatch(this::runs);
      assertThat(sandbox.output()).contains("\nunset TEMPORAL_API_KEY\n").doesNotContain("\tat ");
      assertThat(folder.resolve("out/sandbox-1/tables/mine__totals.csv"))
          .hasContent("zip,t\n00501,3.5\n'=A1,3");
      assertThat(folder.resolve("out/sandbox-1/calls.csv")).content().contains("/crm/east/gold,");
      assertThat(own.calls()).isEmpty();
      assertThat(decoy.accept()).isNull();
    }
  }

  @Test
  void aTakenPortOrAMissingCliIsRefusedWithWhatToDo() throws Exception {
    try (var taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      Jvm busy = sandbox(Map.of(), taken.getLocalPort());
      Jvm bare = sandbox(Map.of("PATH", folder.toString()), Loopback.freePort());

      assertThat(List.of(busy.awaitExit(), bare.awaitExit())).containsOnly(2);
      assertThat(busy.output()).startsWith("Port " + taken.getLocalPort() + " is taken");
      assertThat(bare.output()).contains("there is no `temporal` on PATH");
    }
  }

  private Jvm sandbox(Map<String, String> environment, int port, String... options)
      throws IOException {
    var command = Jvm.command(SandboxCli.class, List.of("sandbox", "--dir=out", "--port=" + port));
    command.command().addAll(List.of(options));
    command.environment().putAll(environment);
    return start(command);
  }

  /** Runs a command of {@code baton} after the export line that the sandbox printed. */
  private Jvm baton(Jvm sandbox, String arguments) throws Exception {
    ProcessBuilder command = Jvm.command(Cli.class, List.of(arguments.split(" ")));
    String script = sandbox.awaitLine("export TEMPORAL_ADDRESS=") + "; exec \"$@\"";
    command.command().addAll(0, List.of("sh", "-c", script, "sh"));
    Jvm baton = start(command);
    baton.awaitExit();
    return baton;
  }

  private Jvm shell(String line) throws IOException {
    return start(TemporalServer.command(List.of()).command("sh", "-c", line));
  }

  private Jvm start(ProcessBuilder command) throws IOException {
    Jvm jvm = Jvm.start(command.directory(folder.toFile()), folder);
    started.add(jvm);
    return jvm;
  }

  /** PostgreSQL is no child of the sandbox, but its tether names its folder. */
  private static List<ProcessHandle> processesOf(Jvm sandbox) throws IOException {
    List<ProcessHandle> all = new ArrayList<>(sandbox.process().descendants().toList());
    Path ledger =
        all.stream()
            .flatMap(process -> Stream.of(process.info().arguments().orElse(new String[0])))
            .filter(argument -> argument.contains("baton-ledger"))
            .map(Path::of)
            .findFirst()
            .orElseThrow();
    long id = Long.parseLong(Files.readAllLines(ledger.resolve("postmaster.pid")).get(0));
    ProcessHandle postgres = ProcessHandle.of(id).orElseThrow();
    all.add(postgres);
    all.addAll(postgres.descendants().toList());
    return all;
  }

  /** A process that has ended, and that no one has reaped, has no command. */
  private boolean runs(ProcessHandle process) {
    return process.isAlive() && process.info().command().isPresent();
  }

  private void write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), text);
  }
}
