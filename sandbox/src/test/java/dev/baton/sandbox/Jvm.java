package dev.baton.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** A main class in a process of its own, which does not outlive the tests. */
public record Jvm(Process process, Path log, Tether tether) implements AutoCloseable {
  private static final long PATIENCE_SECONDS = 180;

  /** With the class path of the tests. */
  public static ProcessBuilder command(Class<?> main, List<String> arguments) {
    ProcessBuilder command =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "--enable-native-access=ALL-UNNAMED",
            "-Dsun.misc.unsafe.memory.access=allow",
            "-Dbaton.root=" + System.getProperty("baton.root"),
            main.getName());
    command.command().addAll(arguments);
    command.environment().put("CLASSPATH", System.getProperty("java.class.path"));
    return command;
  }

  /** Its output and errors go to a new file in the folder. */
  public static Jvm start(ProcessBuilder command, Path folder) throws IOException {
    Path log = Files.createTempFile(folder, "process", ".log");
    Process process = command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    return new Jvm(process, log, Tether.of(process));
  }

  /** Waits in real time, and fails if the condition does not come. */
  public static void await(String what, BooleanSupplier condition) throws InterruptedException {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - deadline > 0) {
        throw new AssertionError("Waited in vain for " + what);
      }
      Thread.sleep(25);
    }
  }

  public String output() {
    try {
      return new String(Files.readAllBytes(log), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns the first line that holds the text. */
  public String awaitLine(String text) throws InterruptedException {
    await(text + " in " + log, () -> !process.isAlive() || output().contains(text));
    return output()
        .lines()
        .filter(line -> line.contains(text))
        .findFirst()
        .orElseThrow(() -> new AssertionError("It ended without " + text + ":\n" + output()));
  }

  public int awaitExit() throws InterruptedException {
    await("the end of " + log, () -> !process.isAlive());
    return process.exitValue();
  }

  /** Sends a signal such as {@code TERM} or {@code KILL}, and waits for the end. */
  public void signal(String name) throws IOException, InterruptedException {
    new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid()).start().waitFor();
    awaitExit();
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
    tether.close();
  }
}
