package dev.baton.sandbox.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Splitter;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/** The JSON API's resumable upload, download, get, list and delete. */
final class StorageCalls implements HttpHandler {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int PAGE = 1000;
  private static final Pattern PATH =
      Pattern.compile("(/upload|/download)?/storage/v1/b/([^/]+)/o(?:/(.+))?");

  private final Buckets buckets;
  volatile int uploadStatus = 200;

  StorageCalls(Buckets buckets) {
    this.buckets = buckets;
  }

  @Override
  public void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      try {
        route(exchange);
      } catch (Refused refused) {
        String message = String.valueOf(refused.getMessage());
        var error = Map.of("code", refused.status, "message", message);
        send(exchange, refused.status, Map.of("error", error));
      }
    }
  }

  private void route(HttpExchange exchange) throws IOException {
    var path = PATH.matcher(exchange.getRequestURI().getPath());
    if (!path.matches()) {
      throw unknown(exchange);
    }
    String bucket = path.group(2);
    String name = Objects.toString(path.group(3), "");
    var query = query(exchange);
    switch (exchange.getRequestMethod() + Objects.toString(path.group(1), "")) {
      case "POST/upload" -> begin(exchange, bucket, query);
      case "PUT/upload" -> append(exchange, buckets.upload(query.get("upload_id")));
      case "GET/download" -> {
        Path file = buckets.existing(bucket, name);
        exchange.sendResponseHeaders(200, Files.size(file));
        Files.copy(file, exchange.getResponseBody());
      }
      case "GET" ->
          send(exchange, 200, name.isEmpty() ? list(bucket, query) : describe(bucket, name));
      case "DELETE" -> {
        Files.deleteIfExists(buckets.existing(bucket, name));
        exchange.sendResponseHeaders(204, -1);
      }
      default -> throw unknown(exchange);
    }
  }

  private void begin(HttpExchange exchange, String bucket, Map<String, String> query)
      throws IOException {
    String name = query.get("name");
    if (name == null || !"resumable".equals(query.get("uploadType"))) {
      throw unknown(exchange);
    }
    if (uploadStatus != 200) {
      throw new Refused(uploadStatus, "The upload was refused on purpose.");
    }
    String id = buckets.begin(bucket, name, "0".equals(query.get("ifGenerationMatch")));
    String location =
        "http://127.0.0.1:%d/upload/storage/v1/b/%s/o?upload_id=%s"
            .formatted(exchange.getLocalAddress().getPort(), bucket, id);
    exchange.getResponseHeaders().set("Location", location);
    send(exchange, 200, Map.of());
  }

  private void append(HttpExchange exchange, Buckets.Upload upload) throws IOException {
    String range = Objects.toString(exchange.getRequestHeaders().getFirst("Content-Range"), "");
    if (buckets.append(upload, range, exchange.getRequestBody())) {
      send(exchange, 200, describe(upload.bucket(), upload.name()));
      return;
    }
    long size = Files.size(upload.part());
    if (size > 0) {
      exchange.getResponseHeaders().set("Range", "bytes=0-" + (size - 1));
    }
    exchange.sendResponseHeaders(308, -1);
  }

  private Map<String, Object> list(String bucket, Map<String, String> query) {
    String after = query.getOrDefault("pageToken", "");
    List<String> page =
        buckets.names(bucket, query.getOrDefault("prefix", "")).stream()
            .filter(name -> name.compareTo(after) > 0)
            .limit(PAGE)
            .toList();
    var items = page.stream().map(name -> Map.of("bucket", bucket, "name", name)).toList();
    return page.size() < PAGE
        ? Map.of("items", items)
        : Map.of("items", items, "nextPageToken", page.get(PAGE - 1));
  }

  private Map<String, Object> describe(String bucket, String name) throws IOException {
    String size = Long.toString(Files.size(buckets.existing(bucket, name)));
    return Map.of("bucket", bucket, "name", name, "size", size, "generation", "1");
  }

  private static Map<String, String> query(HttpExchange exchange) {
    var query = new HashMap<String, String>();
    String raw = Objects.toString(exchange.getRequestURI().getRawQuery(), "");
    for (String pair : Splitter.on('&').omitEmptyStrings().split(raw)) {
      String[] sides = pair.split("=", 2);
      query.put(sides[0], sides.length == 2 ? URLDecoder.decode(sides[1], UTF_8) : "");
    }
    return query;
  }

  private static Refused unknown(HttpExchange exchange) {
    return new Refused(
        400,
        "The Cloud Storage stand-in does not serve %s %s."
            .formatted(exchange.getRequestMethod(), exchange.getRequestURI()));
  }

  private static void send(HttpExchange exchange, int status, Object body) throws IOException {
    exchange.getRequestBody().transferTo(OutputStream.nullOutputStream());
    byte[] bytes = JSON.writeValueAsBytes(body);
    exchange.getResponseHeaders().set("Content-Type", "application/json; charset=UTF-8");
    exchange.sendResponseHeaders(status, bytes.length);
    exchange.getResponseBody().write(bytes);
  }
}
