package dev.baton.sandbox.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.baton.sandbox.Loopback;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Records every call and answers 200, unless the call's path was given another answer. */
public final class ServiceStandIn implements AutoCloseable {
  private static final int PATIENCE_SECONDS = 30;

  /**
   * A request as it arrived.
   *
   * @param uri the path and query, still escaped
   */
  public record Call(String method, URI uri, Map<String, String> headers, String body) {
    public String path() {
      return uri.getPath();
    }

    /** The name's case does not matter. */
    public @Nullable String header(String name) {
      return headers.get(name);
    }
  }

  /** A response. */
  public record Answer(int status, Map<String, String> headers, String body) {
    public static Answer of(int status) {
      return new Answer(status, Map.of(), "");
    }

    public Answer with(String header, String value) {
      Map<String, String> more = new HashMap<>(headers);
      more.put(header, value);
      return new Answer(status, more, body);
    }
  }

  private final HttpServer server;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<Call> calls = new ArrayList<>();
  private final Map<String, Queue<Answer>> scripts = new HashMap<>();
  private final Map<String, Function<Call, Answer>> standing = new HashMap<>();
  private final Map<String, CountDownLatch> holds = new HashMap<>();

  private ServiceStandIn() throws IOException {
    server = Loopback.httpServer();
    server.createContext("/", this::serve);
    server.setExecutor(threads);
    server.start();
  }

  public static ServiceStandIn start() {
    try {
      return new ServiceStandIn();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** With no trailing slash. */
  public String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  /** Answers the path's next calls with these, one each. */
  public synchronized void script(String path, Answer... answers) {
    Collections.addAll(scripts.computeIfAbsent(path, p -> new ArrayDeque<>()), answers);
  }

  /** Answers the path this way until it is mended, once its script is used up. */
  public synchronized void answer(String path, Function<Call, Answer> answer) {
    standing.put(path, answer);
  }

  public void fail(String path, int status, int times) {
    script(path, Collections.nCopies(times, Answer.of(status)).toArray(Answer[]::new));
  }

  /** Fails the path until it is mended. */
  public void fail(String path, int status) {
    answer(path, call -> Answer.of(status));
  }

  /** Records the path's calls, but keeps them open until it is released or mended. */
  public synchronized void hold(String path) {
    holds.putIfAbsent(path, new CountDownLatch(1));
  }

  public synchronized void release(String path) {
    CountDownLatch hold = holds.remove(path);
    if (hold != null) {
      hold.countDown();
    }
  }

  public synchronized void mend(String path) {
    scripts.remove(path);
    standing.remove(path);
    release(path);
  }

  /** Mends every path and forgets the calls. */
  public synchronized void reset() {
    List.copyOf(holds.keySet()).forEach(this::release);
    scripts.clear();
    standing.clear();
    calls.clear();
  }

  /** In order of arrival. */
  public synchronized List<Call> calls() {
    return List.copyOf(calls);
  }

  public List<Call> calls(String path) {
    return calls().stream().filter(call -> call.path().equals(path)).toList();
  }

  /** Waits, in real time, until the path has had this many calls in all. */
  public synchronized List<Call> awaitCalls(String path, int count) throws InterruptedException {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
    while (calls(path).size() < count) {
      long left = deadline - System.nanoTime();
      if (left <= 0) {
        throw new IllegalStateException(
            "%s had %d of %d calls after %d s."
                .formatted(path, calls(path).size(), count, PATIENCE_SECONDS));
      }
      TimeUnit.NANOSECONDS.timedWait(this, left);
    }
    return calls(path);
  }

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
      exchange.getRequestHeaders().forEach((name, all) -> headers.put(name, String.join(",", all)));
      String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
      Answer answer =
          answerTo(new Call(exchange.getRequestMethod(), exchange.getRequestURI(), headers, body));
      answer.headers().forEach(exchange.getResponseHeaders()::add);
      byte[] bytes = answer.body().getBytes(UTF_8);
      exchange.sendResponseHeaders(answer.status(), bytes.length == 0 ? -1 : bytes.length);
      exchange.getResponseBody().write(bytes);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** The answer is settled on arrival, so that whoever has seen the call can script the next. */
  private Answer answerTo(Call call) throws InterruptedException {
    Answer scripted;
    Function<Call, Answer> otherwise;
    CountDownLatch hold;
    synchronized (this) {
      calls.add(call);
      notifyAll();
      scripted = scripts.getOrDefault(call.path(), new ArrayDeque<>()).poll();
      otherwise = standing.getOrDefault(call.path(), any -> Answer.of(200));
      hold = holds.get(call.path());
    }
    if (hold != null) {
      hold.await();
    }
    return scripted != null ? scripted : otherwise.apply(call);
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
