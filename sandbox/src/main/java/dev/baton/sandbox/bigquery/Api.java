package dev.baton.sandbox.bigquery;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.api.client.http.GenericUrl;
import com.google.api.client.json.JsonFactory;
import com.google.api.client.json.gson.GsonFactory;
import com.google.api.services.bigquery.model.Job;
import com.google.api.services.bigquery.model.JobCancelResponse;
import com.google.api.services.bigquery.model.Table;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;

/** The REST calls. */
final class Api implements HttpHandler {
  private static final JsonFactory JSON = GsonFactory.getDefaultInstance();
  private static final Pattern PATH =
      Pattern.compile(
          "/bigquery/v2/projects/(?<project>[^/]+)/(?:jobs|datasets/(?<dataset>[^/]+)/tables)"
              + "(?:/(?<id>[^/]+)(?<verb>/cancel|/data)?)?");

  private final JobBook jobs;
  private final Tables tables;

  Api(JobBook jobs, Tables tables) {
    this.jobs = jobs;
    this.tables = tables;
  }

  @Override
  public void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      try {
        send(exchange, 200, answer(exchange));
      } catch (ApiError e) {
        var error =
            Map.of("code", e.status(), "message", e.getMessage(), "errors", List.of(e.proto()));
        send(exchange, e.status(), Map.of("error", error));
      }
    } catch (Faults.LostAnswer e) {
      // Closing the exchange without an answer has dropped the connection.
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private Object answer(HttpExchange exchange) throws IOException, InterruptedException {
    Matcher path = PATH.matcher(exchange.getRequestURI().getPath());
    if (!path.matches()) {
      throw ApiError.invalid("The sandbox has no " + exchange.getRequestURI().getPath());
    }
    Rules.project(path.group("project"));
    String method =
        Objects.requireNonNullElse(
            exchange.getRequestHeaders().getFirst("X-HTTP-Method-Override"),
            exchange.getRequestMethod());
    String id = path.group("id");
    String call =
        method
            + (path.group("dataset") == null ? " job" : " table")
            + (id == null ? "s" : Objects.toString(path.group("verb"), ""));
    String table = path.group("dataset") + "." + id;
    var url = new GenericUrl("http://127.0.0.1" + exchange.getRequestURI());
    String location = String.valueOf(url.getFirst("location"));
    return switch (call) {
      case "POST jobs" -> jobs.insert(body(exchange, Job.class));
      case "GET job" -> jobs.get(id, location);
      case "POST job/cancel" -> new JobCancelResponse().setJob(jobs.cancel(id, location));
      case "POST tables" -> tables.create(body(exchange, Table.class));
      case "GET table" -> tables.get(table);
      case "PATCH table" -> tables.patch(table, body(exchange, Table.class));
      case "DELETE table" -> tables.delete(table);
      case "GET table/data" -> tables.data(table, url);
      default -> throw ApiError.invalid("The sandbox has no call " + call);
    };
  }

  private static <T> T body(HttpExchange exchange, Class<T> type) throws IOException {
    InputStream in = exchange.getRequestBody();
    boolean zipped = "gzip".equals(exchange.getRequestHeaders().getFirst("Content-Encoding"));
    return JSON.fromInputStream(zipped ? new GZIPInputStream(in) : in, UTF_8, type);
  }

  private static void send(HttpExchange exchange, int status, Object answer) throws IOException {
    byte[] bytes =
        answer instanceof Page page ? page.json().getBytes(UTF_8) : JSON.toByteArray(answer);
    exchange.getResponseHeaders().set("Content-Type", "application/json; charset=UTF-8");
    // On a kept connection the body waits 40 ms for Nagle's algorithm, and the JDK's switch for
    // that counts only if set before the first server of the process starts.
    exchange.getResponseHeaders().set("Connection", "close");
    exchange.sendResponseHeaders(status, bytes.length);
    exchange.getResponseBody().write(bytes);
  }
}
