package dev.baton.activities.http;

import com.google.api.client.http.HttpResponseException;
import com.google.auth.Credentials;
import com.google.auth.oauth2.IdTokenCredentials;
import com.google.auth.oauth2.IdTokenProvider;
import com.google.auth.oauth2.IdTokenProvider.Option;
import dev.baton.activities.job.JobFailure;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Google ID tokens, each kept for its audience until shortly before it expires. */
public final class IdTokens {
  /** Asked only when a job needs a token, since finding credentials may call the network. */
  @FunctionalInterface
  public interface Identity {
    Credentials find() throws IOException;
  }

  private final Identity identity;
  private final Map<String, IdTokenCredentials> byAudience = new ConcurrentHashMap<>();

  public IdTokens(Identity identity) {
    this.identity = identity;
  }

  String forAudience(String audience) {
    IdTokenCredentials credentials = byAudience.computeIfAbsent(audience, this::credentials);
    try {
      credentials.refreshIfExpired();
      return Objects.requireNonNull(credentials.getIdToken()).getTokenValue();
    } catch (IOException e) {
      var answer = ExceptionUtils.throwableOfType(e, HttpResponseException.class);
      if (answer == null || Answer.mayPass(answer.getStatusCode())) {
        throw JobFailure.retry("Google did not issue an ID token: its service was unavailable.");
      }
      throw JobFailure.halt(
          ("Google refused an ID token with status %d. Check that the worker's service account and"
                  + " its key are enabled, and that it may create ID tokens.")
              .formatted(answer.getStatusCode()));
    }
  }

  private IdTokenCredentials credentials(String audience) {
    Credentials found;
    try {
      found = identity.find();
    } catch (IOException e) {
      // A new pod's metadata server takes a moment to answer.
      throw JobFailure.retry(
          "The worker found no Google credentials for an ID token. Give it a service account, or"
              + " set GOOGLE_APPLICATION_CREDENTIALS.");
    }
    if (!(found instanceof IdTokenProvider provider)) {
      throw JobFailure.halt(
          "The worker has no Google credentials that can issue ID tokens. Run it as a service"
              + " account, or use auth.bearer.");
    }
    return IdTokenCredentials.newBuilder()
        .setIdTokenProvider(provider)
        .setTargetAudience(audience)
        // Without these, some kinds of credentials leave out the email that Cloud Run checks.
        .setOptions(List.of(Option.FORMAT_FULL, Option.INCLUDE_EMAIL))
        .build();
  }
}
