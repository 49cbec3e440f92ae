package dev.baton.sandbox;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.springframework.util.FileSystemUtils;

/** Gives each test a {@link Sandbox} of its own, whose clock starts at {@link #NOW}. */
public final class SandboxExtension implements ParameterResolver {
  public static final Instant NOW = Instant.parse("2027-01-04T01:30:00Z");

  private record Held(Path folder, Sandbox sandbox) implements AutoCloseable {
    @Override
    public void close() throws IOException {
      sandbox.close();
      Postgres.shared().drop(sandbox.ledgerSettings());
      FileSystemUtils.deleteRecursively(folder);
    }
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return parameter.getParameter().getType() == Sandbox.class;
  }

  @Override
  public Sandbox resolveParameter(ParameterContext parameter, ExtensionContext context) {
    return context
        .getStore(ExtensionContext.Namespace.create(SandboxExtension.class))
        .computeIfAbsent("sandbox", key -> open(), Held.class)
        .sandbox();
  }

  private static Held open() {
    try {
      Path folder = Files.createTempDirectory("baton-sandbox");
      return new Held(folder, new Sandbox(folder, NOW, Postgres.shared()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
