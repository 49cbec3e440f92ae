package dev.baton.sandbox;

import dev.baton.ledger.Ledger;
import dev.baton.ledger.LedgerSettings;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.logging.LogLevel;
import org.springframework.boot.logging.LoggingSystem;
import org.springframework.jdbc.core.JdbcTemplate;

/** A real PostgreSQL server on loopback, which hands out empty ledgers. */
public final class Postgres implements AutoCloseable {
  /** A server that was still starting writes its id a moment later. */
  private static final String STOP_AND_DELETE =
      "[ -s \"$1/postmaster.pid\" ] || sleep 2; kill -QUIT \"$(head -n 1 \"$1/postmaster.pid\")\";"
          + " sleep 1; rm -rf \"$1\"";

  private static @Nullable Postgres shared;

  private final Tether tether;
  private final EmbeddedPostgres server;
  private final AtomicInteger ledgers = new AtomicInteger();

  /** Keeps its data in a temporary folder, which is gone once it is closed. */
  public Postgres() {
    LoggingSystem logging = LoggingSystem.get(getClass().getClassLoader());
    logging.setLogLevel("io.zonky", LogLevel.WARN);
    logging.setLogLevel("org.flywaydb", LogLevel.WARN);
    try {
      Path folder = Files.createTempDirectory("baton-ledger");
      tether = new Tether(STOP_AND_DELETE, folder);
      server =
          EmbeddedPostgres.builder()
              .setDataDirectory(folder)
              // It would stop the server under a worker that is still closing.
              .setRegisterShutdownHook(false)
              // Its own search for a port would listen on every interface.
              .setPort(Loopback.freePort())
              .setServerConfig("listen_addresses", "127.0.0.1")
              .setServerConfig("unix_socket_directories", "")
              .setLocaleConfig("locale", "C")
              .setPGStartupWait(Duration.ofSeconds(60))
              .start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    new Ledger(settings("template1").dataSource(), Clock.systemUTC()).migrate();
  }

  /** One server for all the tests of a JVM. It stops with the JVM. */
  public static synchronized Postgres shared() {
    if (shared == null) {
      shared = new Teardown().open(Postgres::new);
    }
    return shared;
  }

  public synchronized LedgerSettings newLedger() {
    String name = "ledger" + ledgers.incrementAndGet();
    new JdbcTemplate(server.getPostgresDatabase()).execute("CREATE DATABASE " + name);
    return settings(name);
  }

  /** Hundreds of ledgers would take gigabytes, and minutes to delete at the end. */
  void drop(LedgerSettings ledger) {
    new JdbcTemplate(server.getPostgresDatabase())
        .execute("DROP DATABASE " + ledger.dataSource().getDatabaseName() + " WITH (FORCE)");
  }

  private LedgerSettings settings(String database) {
    return new LedgerSettings(
        "jdbc:postgresql://127.0.0.1:" + server.getPort() + "/" + database + "?user=postgres",
        null,
        null);
  }

  @Override
  public void close() throws IOException {
    server.close();
    tether.close();
  }
}
