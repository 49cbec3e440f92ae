package dev.baton.activities.alert;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Suppliers;
import dev.baton.activities.http.RetryAfter;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/** An address that takes JSON by POST. It is a secret, so no error quotes it or its answers. */
final class Endpoint {
  /** These speak of the message. Any other failure speaks of the channel, and can be mended. */
  private static final Set<Integer> REFUSALS = Set.of(400, 413, 422);

  private final HttpRequest.Builder request;

  /** Its own, so that it shares no connection or thread with jobs. Redirects are not followed. */
  private final Supplier<HttpClient> client =
      Suppliers.memoize(() -> HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build());

  /**
   * Throws an {@link IllegalArgumentException}, which quotes it, for a header that cannot be sent.
   */
  Endpoint(URI address, Map<String, String> headers) {
    request = HttpRequest.newBuilder(address).header("Content-Type", "application/json");
    headers.forEach(request::setHeader);
  }

  void post(JsonNode body, Instant now) throws NotTaken, InterruptedException {
    HttpResponse<Void> response = send(body);
    int status = response.statusCode();
    if (REFUSALS.contains(status)) {
      throw NotTaken.forGood("it answered " + status);
    }
    if (status / 100 != 2) {
      String advice = status < 500 && status != 429 && status != 408 ? "; check its settings" : "";
      throw NotTaken.forNow("it answered " + status + advice, RetryAfter.of(response, now));
    }
  }

  /** The request's own timeout would not cover a body that never ends. */
  private HttpResponse<Void> send(JsonNode body) throws NotTaken, InterruptedException {
    Future<HttpResponse<Void>> answer =
        client
            .get()
            .sendAsync(
                request.copy().POST(HttpRequest.BodyPublishers.ofString(body.toString())).build(),
                HttpResponse.BodyHandlers.discarding());
    try {
      return answer.get(Channel.PATIENCE.toSeconds(), TimeUnit.SECONDS);
    } catch (TimeoutException e) {
      throw NotTaken.forNow("it did not answer in " + Channel.PATIENCE.toSeconds() + " s");
    } catch (ExecutionException e) {
      throw NotTaken.unreached(e);
    } finally {
      answer.cancel(true);
    }
  }
}
