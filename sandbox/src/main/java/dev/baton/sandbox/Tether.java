package dev.baton.sandbox;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Runs a shell command if this JVM dies without closing it, as after {@code kill -9}. A shell waits
 * on a pipe from the JVM, which the system closes however the JVM ends.
 */
public final class Tether implements AutoCloseable {
  private static final String SHELL = "/bin/sh";

  private final @Nullable Process waiter;

  /** The command gets the argument as {@code $1}. Where there is no shell, nothing is run. */
  public Tether(String command, Object argument) {
    String script = "trap '' INT HUP TERM QUIT; read -r released || { " + command + "; }";
    try {
      waiter =
          Files.isExecutable(Path.of(SHELL))
              ? new ProcessBuilder(SHELL, "-c", script, "baton-tether", argument.toString())
                  .redirectOutput(Redirect.DISCARD)
                  .redirectError(Redirect.DISCARD)
                  .start()
              : null;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Kills the process. */
  public static Tether of(Process process) {
    return new Tether("kill -9 \"$1\"", process.pid());
  }

  @Override
  public void close() {
    if (waiter != null && waiter.isAlive()) {
      try (OutputStream pipe = waiter.getOutputStream()) {
        pipe.write('\n');
      } catch (IOException e) {
        waiter.destroyForcibly();
      }
      waiter.onExit().join();
    }
  }
}
