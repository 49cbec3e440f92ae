package dev.baton.sandbox.spanner;

import com.google.cloud.NoCredentials;
import com.google.cloud.spanner.Dialect;
import com.google.cloud.spanner.Spanner;
import com.google.cloud.spanner.SpannerOptions;
import dev.baton.sandbox.MetadataProbe;
import io.grpc.Server;
import io.grpc.Status;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** Spanner on loopback, as project {@code sandbox} and instance {@code sandbox}. */
public final class SpannerStandIn implements AutoCloseable {
  private final Clock clock;
  private final Map<String, SpannerDatabase> databases = new ConcurrentHashMap<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Server server;
  private @Nullable Spanner client;

  /** The clock decides which versions are past retention. */
  public SpannerStandIn(Clock clock) {
    this.clock = clock;
    try {
      server =
          NettyServerBuilder.forAddress(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
              .executor(threads)
              .addService(new DataCalls(this::find, threads))
              .addService(new AdminCalls(this::find))
              .addService(new AdminCalls.Greeting())
              .build()
              .start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The real client, for the stand-in or emulator at that port. It contacts nothing else. */
  public static Spanner client(int port) {
    MetadataProbe.disable();
    return SpannerOptions.newBuilder()
        .setProjectId("sandbox")
        .setCredentials(NoCredentials.getInstance())
        .setEmulatorHost("127.0.0.1:" + port)
        .setBuiltInMetricsEnabled(false)
        .setEnableDirectAccess(false)
        .build()
        .getService();
  }

  /** One client, which is closed with the stand-in. */
  public synchronized Spanner client() {
    if (client == null) {
      client = client(port());
    }
    return client;
  }

  public int port() {
    return server.getPort();
  }

  /** The value for the setting {@code baton.spanner.databases.<name>}. */
  public static String path(String name) {
    return "projects/sandbox/instances/sandbox/databases/" + name;
  }

  /** The database of that name. If there is none, an empty GoogleSQL one is created. */
  public SpannerDatabase database(String name) {
    return databases.computeIfAbsent(
        path(name), path -> new SpannerDatabase(Dialect.GOOGLE_STANDARD_SQL, clock));
  }

  /** Creates an empty database, in place of any of that name. */
  public SpannerDatabase createDatabase(String name, Dialect dialect) {
    var database = new SpannerDatabase(dialect, clock);
    databases.put(path(name), database);
    return database;
  }

  public List<String> databaseNames() {
    return databases.keySet().stream().map(path -> path.substring(path("").length())).toList();
  }

  private SpannerDatabase find(String path) {
    SpannerDatabase database = databases.get(path);
    if (database == null) {
      throw Status.NOT_FOUND.withDescription("Database not found: " + path).asRuntimeException();
    }
    return database;
  }

  @Override
  public synchronized void close() {
    if (client != null) {
      client.close();
    }
    server.shutdownNow();
    threads.shutdownNow();
  }
}
