package dev.baton.sandbox;

import dev.baton.activities.custom.CustomJob;
import dev.baton.ledger.Ledger;
import dev.baton.ledger.LedgerSettings;
import dev.baton.ledger.Tree;
import dev.baton.starter.Started;
import dev.baton.starter.Starter;
import dev.baton.workers.Ticker;
import dev.baton.workflows.RunId;
import dev.baton.workflows.start.Request;
import io.temporal.client.WorkflowClient;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ConfigurableApplicationContext;

/**
 * A whole Baton in one process, on Temporal's time-skipping server. Time skips while a caller waits
 * for a result and no activity runs. The worker starts when it is first needed, so give databases,
 * settings and beans before that.
 */
public final class Sandbox implements AutoCloseable {
  private final Path pipelines;
  private final SkippingTime temporal;
  private final Clock clock;
  private final LedgerSettings ledger;
  private final StandIns standIns;
  private final Map<String, Object> settings = new ConcurrentHashMap<>();
  private final Map<String, Object> beans = new LinkedHashMap<>();
  private @Nullable ConfigurableApplicationContext worker;

  /** Keeps its files in the folder, and starts its clock at {@code now}. */
  public Sandbox(Path folder, Instant now, Postgres postgres) {
    pipelines = folder.resolve("pipelines");
    temporal = new SkippingTime(now);
    clock = temporal.clock();
    ledger = postgres.newLedger();
    standIns = new StandIns(folder, clock);
    set("baton.pipelines", pipelines.toString());
    set("baton.ledger.url", String.valueOf(ledger.url()));
    set("baton.drain", "0s");
    set("baton.ticking", "false");
    // The time-skipping server has no Schedules.
    set("baton.sync-schedules", "false");
    set("logging.level.root", "error");
    set("logging.level.dev.baton", "off");
  }

  /** Writes a YAML or SQL file into the pipelines' folder. Each start reads the folder anew. */
  public Sandbox file(String name, String text) {
    try {
      Path file = pipelines.resolve(name);
      Files.createDirectories(file.getParent());
      Files.writeString(file, text);
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Gives the worker a setting. Those that pipelines read as {@code ${name}} may change later. */
  public Sandbox set(String name, String value) {
    settings.put(name, value);
    return this;
  }

  /** Has the worker serve its health and metrics, at {@link #managementUrl}. */
  public Sandbox serveManagement() {
    // With no target, Temporal's starter leaves the time-skipping client alone.
    return set(SandboxDefaults.PORT, "0").set("spring.temporal.connection.target", "");
  }

  public String managementUrl() {
    return "http://127.0.0.1:"
        + worker().getEnvironment().getRequiredProperty("local.management.port");
  }

  /** Gives the worker a Spring bean. */
  public synchronized Sandbox bean(String name, Object bean) {
    if (worker != null) {
      throw new IllegalStateException("Give the bean " + name + " before the worker starts.");
    }
    beans.put(name, bean);
    return this;
  }

  /** Gives the worker a bean that is found by its type. */
  public synchronized Sandbox bean(Object bean) {
    return bean("sandboxBean" + beans.size(), bean);
  }

  /** Gives the worker the bean for {@code custom: { bean: name }}. */
  public Sandbox bean(String name, CustomJob job) {
    return bean(name, (Object) job);
  }

  /** Starts a run as the Temporal UI would, and waits for its end. */
  public Result run(String pipeline, @Nullable String at) {
    return await(start(pipeline, at));
  }

  public Result redo(String pipeline, String at, String... nodes) {
    return await(starter().start(new Request(pipeline, at, List.of(nodes), List.of())));
  }

  public Result only(String pipeline, String at, String... nodes) {
    return await(starter().start(new Request(pipeline, at, List.of(), List.of(nodes))));
  }

  /** Starts a run, and does not wait. */
  public Started start(String pipeline, @Nullable String at) {
    return starter().start(Request.of(pipeline, at));
  }

  /** Waits for the end of a start, skipping time. */
  public Result await(Started started) {
    Started.End end = started.awaitEnd();
    RunId run = started.run().orElse(null);
    Tree tree = run == null ? new Tree(List.of()) : ledger().jobs().tree(run);
    return new Result(run, end.state(), end.message(), tree);
  }

  public Starter starter() {
    return new Starter(temporal());
  }

  /** Moves the clock on, through any timers. It waits for activities that are running. */
  public void pass(Duration time) {
    temporal.pass(time);
  }

  /** Does the worker's periodic work once: nothing is watched or delivered until this is called. */
  public void tick() {
    worker().getBean(Ticker.class).tickAll();
  }

  public Clock clock() {
    return clock;
  }

  public StandIns standIns() {
    return standIns;
  }

  public Ledger ledger() {
    return worker().getBean(Ledger.class);
  }

  public LedgerSettings ledgerSettings() {
    return ledger;
  }

  public WorkflowClient temporal() {
    return worker().getBean(WorkflowClient.class);
  }

  /** The worker's Spring context. */
  public synchronized ConfigurableApplicationContext worker() {
    if (worker == null) {
      standIns.settings().forEach(settings::putIfAbsent);
      worker = SandboxWorker.start(settings, temporal.client(), clock, beans);
    }
    return worker;
  }

  /** Stops the worker. The next one, started when it is needed, reads the settings anew. */
  public synchronized void restartWorker() {
    worker().close();
    worker = null;
  }

  @Override
  public synchronized void close() {
    try (temporal;
        standIns) {
      if (worker != null) {
        worker.close();
      }
    }
  }
}
