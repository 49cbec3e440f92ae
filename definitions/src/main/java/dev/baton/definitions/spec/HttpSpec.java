package dev.baton.definitions.spec;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Calls a service.
 *
 * @param body text, or a mapping or list that is sent as JSON; each string in it is a template
 */
public record HttpSpec(
    Method method,
    Template url,
    Map<String, Template> headers,
    @Nullable JsonNode body,
    @Nullable Auth auth)
    implements JobSpec {

  /** The request's method. */
  public enum Method {
    GET,
    POST,
    PUT,
    PATCH,
    DELETE
  }

  /**
   * How the call proves who it is from. Exactly one of the two is given.
   *
   * @param bearer the name of the worker's setting that holds the secret
   * @param googleIdToken whether to send a Google ID token for the worker's service account
   * @param audience of the ID token; by default the URL's scheme and host, as Cloud Run expects
   */
  public record Auth(@Nullable String bearer, boolean googleIdToken, @Nullable Template audience) {}
}
