package dev.baton.activities.watch;

import dev.baton.workflows.Refusal;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * An outside monitor that alerts when the calls stop. Its URL is a secret, so nothing quotes it.
 */
final class DeadMan {
  private static final Logger LOG = LoggerFactory.getLogger(DeadMan.class);
  private static final Duration TIMEOUT = Duration.ofSeconds(5);

  private final HttpClient client = HttpClient.newBuilder().connectTimeout(TIMEOUT).build();
  private final HttpRequest request;

  DeadMan(String url) {
    try {
      request = HttpRequest.newBuilder(new URI(url)).timeout(TIMEOUT).build();
    } catch (URISyntaxException | IllegalArgumentException quotesTheUrl) {
      throw new Refusal("Set baton.watch.dead-man-url to an http or https URL, or leave it out.");
    }
  }

  void ping() {
    CompletableFuture<HttpResponse<Void>> call =
        client.sendAsync(request, HttpResponse.BodyHandlers.discarding());
    try {
      // The request's own timeout ends with the headers, and the next pass must not wait for a
      // body.
      int status = call.get(TIMEOUT.toMillis(), TimeUnit.MILLISECONDS).statusCode();
      if (status >= 300) {
        LOG.warn("The dead-man monitor answered {}.", status);
      }
    } catch (ExecutionException | TimeoutException e) {
      call.cancel(true);
      Throwable cause = e.getCause() == null ? e : e.getCause();
      LOG.warn("The dead-man monitor did not answer: {}", cause.getClass().getSimpleName());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
