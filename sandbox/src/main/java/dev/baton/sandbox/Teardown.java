package dev.baton.sandbox;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.springframework.boot.logging.LogLevel;
import org.springframework.boot.logging.LoggingSystem;

/** Closes what a command opened, last first, when it ends, fails or is signalled to stop. */
public final class Teardown implements AutoCloseable {
  private static volatile boolean signalled;

  private final Deque<AutoCloseable> opened = new ArrayDeque<>();
  private volatile boolean closed;

  public Teardown() {
    Runtime.getRuntime().addShutdownHook(new Thread(this::onSignal, "teardown"));
  }

  /** Whether the process is ending, so that a failure now is only an effect of that. */
  public static boolean signalled() {
    return signalled;
  }

  /** A signal that arrives during the opening waits for it, so that nothing is left half open. */
  public synchronized <T extends AutoCloseable> T open(Supplier<T> opening) {
    if (closed) {
      throw new CancellationException("Stopped while starting.");
    }
    T part = opening.get();
    opened.push(part);
    return part;
  }

  private void onSignal() {
    signalled = true;
    closed = true;
    // Ctrl-C reaches Temporal too, and the worker would report at length that it is gone.
    LoggingSystem logging = LoggingSystem.get(getClass().getClassLoader());
    logging.getLoggerConfigurations().forEach(l -> logging.setLogLevel(l.getName(), LogLevel.OFF));
    close();
  }

  @Override
  public synchronized void close() {
    closed = true;
    while (!opened.isEmpty()) {
      try {
        opened.pop().close();
      } catch (Exception e) {
        System.err.println("A part of the sandbox did not close: " + e);
      }
    }
  }
}
