package dev.baton.sandbox.stack;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import dev.baton.sandbox.Loopback;
import dev.baton.sandbox.Tether;
import dev.baton.workflows.Refusal;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** A {@code temporal server start-dev} process on 127.0.0.1, which ends when this JVM does. */
public final class TemporalServer implements AutoCloseable {
  private static final String HOST = "127.0.0.1";
  private static final String NO_NEWS = "--ui-disable-news-fetch";
  private static final Duration START_LIMIT = Duration.ofMinutes(2);
  private static final List<String> DYNAMIC_CONFIG =
      List.of(
          "frontend.enableServerVersionCheck=false",
          // Without these two, each step of a workflow waits about 50 ms.
          "history.transferProcessorMaxPollRPS=2000",
          "system.enableActivityEagerExecution=true");

  private final int port;
  private final int uiPort;
  private final Path log;
  private final Process process;
  private final Tether tether;

  /** Launches it, and does not wait. It writes {@code temporal.log} in the folder. */
  public TemporalServer(Path folder, int port, String... moreFlags) {
    requireFree(port);
    this.port = port;
    uiPort = isFree(port + 1000) ? port + 1000 : Loopback.freePort();
    log = folder.resolve("temporal.log");
    List<String> arguments = new ArrayList<>(List.of("server", "start-dev"));
    arguments.addAll(List.of("--ip", HOST, "--port", String.valueOf(port)));
    arguments.addAll(List.of("--ui-ip", HOST, "--ui-port", String.valueOf(uiPort)));
    // The user's own file of this kind can set any flag.
    arguments.addAll(List.of("--env-file", folder.resolve("no-such-file.yaml").toString()));
    DYNAMIC_CONFIG.forEach(value -> arguments.addAll(List.of("--dynamic-config-value", value)));
    arguments.addAll(List.of(moreFlags));
    try {
      Process help = command(List.of("server", "start-dev", "--help")).start();
      if (new String(help.getInputStream().readAllBytes(), UTF_8).contains(NO_NEWS)) {
        arguments.add(NO_NEWS);
      }
      process = command(arguments).redirectOutput(log.toFile()).start();
    } catch (IOException e) {
      throw new Refusal("The Temporal CLI could not be run: " + e.getMessage());
    }
    tether = Tether.of(process);
  }

  /** The {@code temporal} command on PATH. */
  public static Optional<Path> executable() {
    return Splitter.on(File.pathSeparatorChar)
        .splitToStream(Objects.requireNonNullElse(System.getenv("PATH"), ""))
        .map(folder -> Path.of(folder, "temporal").toAbsolutePath())
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
        .findFirst();
  }

  /** The CLI, without the variables that would point it elsewhere. Its errors join its output. */
  public static ProcessBuilder command(List<String> arguments) {
    Path cli =
        executable()
            .orElseThrow(
                () ->
                    new Refusal(
                        "The sandbox needs the Temporal CLI, and there is no `temporal` on PATH."
                            + " Install it with `brew install temporal`, as conda-forge's"
                            + " temporalio-cli, or from https://docs.temporal.io/cli."
                            + " `baton demo` runs without it."));
    ProcessBuilder command = new ProcessBuilder(cli.toString()).redirectErrorStream(true);
    command.command().addAll(arguments);
    command.environment().keySet().removeIf(n -> n.matches("(?i)(TEMPORAL|OTEL)_.*|.*_PROXY"));
    command.environment().put("TEMPORAL_VERSION_CHECK_DISABLED", "1");
    return command;
  }

  private static void requireFree(int port) {
    if (port < 1 || port > 65_535) {
      throw new Refusal(port + " is not a port. Give --port a number from 1 to 65535.");
    }
    if (!isFree(port)) {
      throw new Refusal(
          "Port %d is taken, or not yours to use. Stop what listens there, or give another --port."
              .formatted(port));
    }
  }

  private static boolean isFree(int port) {
    try (var probe = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      return true;
    } catch (IOException | IllegalArgumentException taken) {
      return false;
    }
  }

  /** The CLI prints its address once the server answers and its namespace exists. */
  public void awaitReady() throws InterruptedException {
    long deadline = System.nanoTime() + START_LIMIT.toNanos();
    while (output().lines().noneMatch(line -> line.matches(".*Server: +\\S+:" + port))) {
      if (process.waitFor(20, TimeUnit.MILLISECONDS) || System.nanoTime() - deadline > 0) {
        throw new Refusal("Temporal's dev server did not start. It said:\n" + lastWords());
      }
    }
  }

  /** Returns the last lines that it wrote. */
  public String awaitExit() throws InterruptedException {
    process.waitFor();
    return lastWords();
  }

  public String address() {
    return HOST + ":" + port;
  }

  public String ui() {
    return "http://" + HOST + ":" + uiPort;
  }

  private String lastWords() {
    List<String> lines = output().lines().toList();
    return String.join("\n", lines.subList(Math.max(0, lines.size() - 5), lines.size()));
  }

  private String output() {
    try {
      return new String(Files.readAllBytes(log), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Kills it: nothing that it holds needs an orderly stop, and one waits for open polls. */
  @Override
  public void close() {
    // The command on PATH may be a script around the real one.
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly().onExit().join();
    tether.close();
  }
}
