package dev.baton.sandbox.stack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.baton.ledger.Ledger;
import dev.baton.ledger.LedgerSettings;
import dev.baton.sandbox.Jvm;
import dev.baton.sandbox.Loopback;
import dev.baton.sandbox.Postgres;
import dev.baton.sandbox.SandboxWorker;
import dev.baton.sandbox.StandIns;
import dev.baton.starter.Started;
import dev.baton.workflows.start.RunPipeline;
import io.temporal.client.WorkflowClient;
import io.temporal.serviceclient.WorkflowServiceStubs;
import io.temporal.serviceclient.WorkflowServiceStubsOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * Temporal's real dev server on a database file, with workers in processes of their own. The ledger
 * and the stand-ins stay in this JVM, so they outlive whatever a test kills.
 */
public final class DevServer implements AutoCloseable {
  private final Path folder;
  private final int port = Loopback.freePort();
  private final LedgerSettings ledger;
  private final StandIns standIns;
  private final WorkflowClient client;
  private final List<Jvm> workers = new ArrayList<>();
  private TemporalServer server;

  public DevServer(Path folder) throws InterruptedException {
    requireCli();
    this.folder = folder;
    server = launch();
    ledger = Postgres.shared().newLedger();
    standIns = new StandIns(folder, Clock.systemUTC());
    server.awaitReady();
    var target = WorkflowServiceStubsOptions.newBuilder().setTarget(address()).build();
    client = WorkflowClient.newInstance(WorkflowServiceStubs.newServiceStubs(target));
  }

  /** Skips the test if there is no {@code temporal} on PATH, unless {@code CI} is {@code true}. */
  public static void requireCli() {
    if (TemporalServer.executable().isEmpty()) {
      String message = "There is no `temporal` on PATH, and this test needs its dev server.";
      assertThat(System.getenv("CI")).as(message).isNotEqualTo("true");
      System.err.println("Skipped. " + message);
      abort(message);
    }
  }

  /** Kills the server. Its database file stays. */
  public void stop() {
    server.close();
  }

  /** Starts the server again at the same address, with what it had stored. */
  public void restart() throws InterruptedException {
    stop();
    server = launch();
    server.awaitReady();
  }

  private TemporalServer launch() {
    String database = folder.resolve("temporal.db").toString();
    return new TemporalServer(folder, port, "--headless", "--db-filename", database);
  }

  /** Writes a YAML or SQL file into the workers' folder of pipelines. */
  public void file(String name, String text) throws IOException {
    Path file = folder.resolve("pipelines").resolve(name);
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }

  /** Starts a worker that knows the databases created so far, and does not wait for it. */
  public Jvm startWorker(Map<String, String> settings, String... jvmOptions) throws IOException {
    Map<String, String> all = new HashMap<>(standIns.settings());
    all.put("spring.temporal.connection.target", address());
    all.put("baton.ledger.url", ledger.url());
    all.put("baton.pipelines", folder.resolve("pipelines").toString());
    all.putAll(settings);
    List<String> arguments = all.entrySet().stream().map(setting -> "--" + setting).toList();
    ProcessBuilder command = Jvm.command(SandboxWorker.class, arguments);
    command.command().addAll(1, List.of(jvmOptions));
    Jvm worker = Jvm.start(command, folder);
    workers.add(worker);
    return worker;
  }

  /** Starts {@code RunPipeline} with the {@code temporal} CLI. */
  public Started start(String json) throws IOException, InterruptedException {
    String id = UUID.randomUUID().toString();
    cli(
        "workflow",
        "start",
        "--workflow-id=" + id,
        "--task-queue=" + RunPipeline.TASK_QUEUE,
        "--type=" + RunPipeline.TYPE,
        "--input=" + json);
    return new Started(client.newUntypedWorkflowStub(id));
  }

  /** Runs the {@code temporal} CLI against this server, and returns its output if it succeeds. */
  public String cli(String... arguments) throws IOException, InterruptedException {
    ProcessBuilder command = TemporalServer.command(List.of(arguments));
    command.command().addAll(List.of("--address", address(), "--disable-config-file"));
    Process process = command.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }

  public String address() {
    return server.address();
  }

  public WorkflowClient client() {
    return client;
  }

  public Ledger ledger() {
    return new Ledger(ledger.dataSource(), Clock.systemUTC());
  }

  public LedgerSettings ledgerSettings() {
    return ledger;
  }

  public StandIns standIns() {
    return standIns;
  }

  @Override
  public void close() {
    workers.forEach(Jvm::close);
    client.getWorkflowServiceStubs().shutdownNow();
    standIns.close();
    stop();
  }
}
