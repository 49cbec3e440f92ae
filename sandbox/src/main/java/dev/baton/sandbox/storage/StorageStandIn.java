package dev.baton.sandbox.storage;

import com.google.cloud.NoCredentials;
import com.google.cloud.storage.Storage;
import com.google.cloud.storage.StorageOptions;
import com.sun.net.httpserver.HttpServer;
import dev.baton.sandbox.Loopback;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Cloud Storage on loopback. A finished object is the file {@code folder/bucket/name}. A bucket
 * exists if its directory does, and {@link #BUCKET} is there from the start.
 */
public final class StorageStandIn implements AutoCloseable {
  public static final String BUCKET = "sandbox";

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Buckets buckets;
  private final StorageCalls calls;
  private final HttpServer server;
  private final Storage client;

  public StorageStandIn(Path folder) {
    try {
      Files.createDirectories(folder.resolve(BUCKET));
      buckets = new Buckets(folder);
      server = Loopback.httpServer();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    calls = new StorageCalls(buckets);
    server.createContext("/", calls);
    server.setExecutor(threads);
    server.start();
    client = client(server.getAddress().getPort());
  }

  /** The real client, for the stand-in at that port. It contacts nothing else. */
  public static Storage client(int port) {
    return StorageOptions.http()
        .setHost("http://127.0.0.1:" + port)
        .setProjectId("sandbox")
        .setCredentials(NoCredentials.getInstance())
        .build()
        .getService();
  }

  public Storage client() {
    return client;
  }

  public int port() {
    return server.getAddress().getPort();
  }

  /** The names of the finished objects in {@link #BUCKET}, in order. */
  public List<String> objects() {
    return buckets.names(BUCKET, "");
  }

  /** Answers each new upload with this HTTP status, until {@link #mend}. */
  public void failUploads(int status) {
    calls.uploadStatus = status;
  }

  public void mend() {
    calls.uploadStatus = 200;
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
