package dev.baton.activities.http;

import com.google.common.base.Suppliers;
import dev.baton.activities.job.JobContext;
import dev.baton.activities.job.JobFailure;
import dev.baton.activities.job.JobKind;
import dev.baton.activities.job.Settings;
import dev.baton.definitions.spec.HttpSpec;
import dev.baton.ledger.Output;
import java.io.IOException;
import java.net.ConnectException;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.channels.UnresolvedAddressException;
import java.security.cert.CertificateException;
import java.time.Clock;
import java.time.Duration;
import java.util.function.Supplier;
import javax.net.ssl.SSLException;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Calls a service once per attempt. Only an interrupt ends the wait for its answer. */
public final class HttpJob implements JobKind.Whole<HttpSpec> {
  private static final Duration CONNECT_LIMIT = Duration.ofSeconds(10);

  private final Settings settings;
  private final IdTokens idTokens;
  private final Clock clock;

  /** Built on first use, since loading the trust store would slow every worker's start. */
  private final Supplier<HttpClient> client =
      Suppliers.memoize(
          () ->
              HttpClient.newBuilder()
                  // With HTTP/2, Java 17 fails the calls past a server's limit on streams, and asks
                  // plain servers for an upgrade that some of them refuse.
                  .version(HttpClient.Version.HTTP_1_1)
                  .followRedirects(HttpClient.Redirect.NEVER)
                  .connectTimeout(CONNECT_LIMIT)
                  .build());

  public HttpJob(Settings settings, IdTokens idTokens, Clock clock) {
    this.settings = settings;
    this.idTokens = idTokens;
    this.clock = clock;
  }

  @Override
  public Class<HttpSpec> specType() {
    return HttpSpec.class;
  }

  @Override
  public Output run(HttpSpec spec, JobContext context) throws InterruptedException {
    Values values = new Values(settings, context::value);
    Request request = Request.of(spec, context.claim(), values, idTokens::forAudience);
    try {
      var response = client.get().send(request.http(), BodyHandlers.discarding());
      return Answer.judge(request.label(), response, clock.instant());
    } catch (IOException | IllegalArgumentException e) {
      // The client throws the second for a response with a malformed length.
      throw JobFailure.retry(request.label() + " failed: " + reason(e) + ".");
    }
  }

  /** In our own words, since the client's messages quote what the server sent. */
  private static String reason(Exception e) {
    if (has(e, UnresolvedAddressException.class)) {
      return "the host's name was not found";
    }
    if (has(e, HttpConnectTimeoutException.class)) {
      return "no connection within " + CONNECT_LIMIT.toSeconds() + " s";
    }
    if (has(e, CertificateException.class)) {
      return "its certificate is expired, for another name, or not in the worker's trust store";
    }
    if (has(e, SSLException.class)) {
      return "TLS could not be agreed; check that this port speaks https";
    }
    return has(e, ConnectException.class)
        ? "the connection was refused or the host is unreachable"
        : "the connection ended without a whole, valid answer";
  }

  private static boolean has(Exception e, Class<? extends Throwable> cause) {
    return ExceptionUtils.indexOfType(e, cause) >= 0;
  }
}
