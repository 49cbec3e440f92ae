package dev.baton.sandbox.stack;

import dev.baton.definitions.PipelineFolder;
import dev.baton.ledger.LedgerSettings;
import dev.baton.sandbox.LoopbackOnly;
import dev.baton.sandbox.Postgres;
import dev.baton.sandbox.SandboxCli;
import dev.baton.sandbox.SandboxWorker;
import dev.baton.sandbox.StandIns;
import dev.baton.sandbox.Teardown;
import dev.baton.sandbox.Workspace;
import dev.baton.sandbox.csv.Results;
import dev.baton.sandbox.http.ServiceStandIn;
import dev.baton.workflows.Refusal;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code baton sandbox}. */
@Command(
    name = "sandbox",
    sortOptions = false,
    description = "Keep Temporal, a ledger, the stand-ins and a worker up on loopback.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
public final class SandboxCommand implements Callable<Integer> {
  /** Conductors take their times from the ledger, so the worker needs no switch for this. */
  private static final String FORGET_NOT_BEFORE =
      """
      CREATE FUNCTION skip_wait() RETURNS trigger LANGUAGE plpgsql
        AS 'BEGIN NEW.not_before := NULL; RETURN NEW; END';
      CREATE TRIGGER skip_wait BEFORE INSERT OR UPDATE ON jobs
        FOR EACH ROW EXECUTE FUNCTION skip_wait()
      """;

  @Spec CommandSpec command;

  @Option(
      names = "--pipelines",
      paramLabel = "DIR",
      description = "The folder of YAML and SQL. Default: the shipped pipelines.")
  Path pipelines = SandboxCli.shippedPipelines();

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "Tables as DIR/DATABASE/TABLE.csv. Default: data/ beside the pipelines.")
  @Nullable Path data;

  @Option(
      names = "--dir",
      paramLabel = "DIR",
      description = "Keep the results in a new folder in DIR. Default: delete them at the end.")
  @Nullable Path dir;

  @Option(names = "--port", paramLabel = "N", description = "Temporal's port. Default: 7233.")
  int port = 7233;

  @Option(
      names = "--set",
      paramLabel = "NAME=VALUE",
      description =
          "A setting for pipelines. Variables such as REPORTS_URL work too. One that is not"
              + " given and ends in .url points at a service that records its calls.")
  Map<String, String> settings = new HashMap<>();

  @Option(
      names = "--bank",
      paramLabel = "PARTNER=FORMAT",
      description = "Simulate a bank for this partner, such as acme=nacha.")
  Map<String, String> formats = new HashMap<>();

  @Option(
      names = "--allow-host",
      paramLabel = "HOST",
      description = "Let http jobs call this host. Default: only this machine.")
  List<String> hosts = new ArrayList<>();

  @Option(
      names = "--skip-waits",
      arity = "0..1",
      paramLabel = "true|false",
      description = "Ignore notBefore. Default: true for the shipped pipelines, else false.")
  @Nullable Boolean skipWaits;

  @Override
  public Integer call() throws InterruptedException, IOException {
    PrintWriter out = command.commandLine().getOut();
    PrintWriter err = command.commandLine().getErr();
    Sources sources = Sources.read(pipelines, data, err);
    Banks banks = new Banks(sources.pipelines(), formats, settings);
    LoopbackOnly.enforce(hosts);
    Clock clock = Clock.systemUTC();
    try (Teardown parts = new Teardown()) {
      Path folder = parts.open(() -> Workspace.create(dir, "sandbox")).folder();
      TemporalServer temporal = parts.open(() -> new TemporalServer(folder, port));
      LedgerSettings ledger = parts.open(Postgres::new).newLedger();
      StandIns standIns = parts.open(() -> new StandIns(folder, clock));
      ServiceStandIn service = parts.open(ServiceStandIn::start);
      parts.open(() -> new Results(standIns.bigQuery(), service, folder).follow());
      sources.fill(standIns.spanner(), clock.instant(), out);
      banks.open(standIns, new PipelineFolder(pipelines), out);
      if (skipWaits != null ? skipWaits : isShipped()) {
        new JdbcTemplate(ledger.dataSource()).execute(FORGET_NOT_BEFORE);
        out.println("No job waits for its notBefore. With --skip-waits=false they do.");
      }

      temporal.awaitReady();
      String ledgerUrl = String.valueOf(ledger.url());
      var forPipelines = new PipelineSettings(settings, System.getenv(), service.url());
      var forWorker = workerSettings(standIns, temporal, ledgerUrl);
      parts.open(() -> SandboxWorker.start(forWorker, Map.of("sandboxSettings", forPipelines)));
      out.println(new Directions(temporal, ledgerUrl, sources, folder).text(System.getenv()));

      String lastWords = temporal.awaitExit();
      // Ctrl-C reaches both processes, and this one may not have heard of it yet.
      Thread.sleep(200);
      throw new Refusal("Temporal's dev server has stopped. It said:\n" + lastWords);
    }
  }

  private boolean isShipped() throws IOException {
    Path shipped = SandboxCli.shippedPipelines();
    return Files.exists(shipped) && Files.isSameFile(pipelines, shipped);
  }

  private Map<String, Object> workerSettings(
      StandIns standIns, TemporalServer temporal, String ledgerUrl) {
    Map<String, Object> all = new HashMap<>(standIns.settings());
    all.put("spring.temporal.connection.target", temporal.address());
    all.put("baton.ledger.url", ledgerUrl);
    all.put("baton.pipelines", pipelines.toAbsolutePath().toString());
    all.put("baton.drain", "0s");
    all.put("logging.level.root", "error");
    all.put("logging.level.dev.baton.activities", "info");
    all.put("logging.pattern.console", "%d{HH:mm:ss} %m%n");
    return all;
  }
}
