package dev.baton.definitions.spec;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Calls a service. Each string in the body is a template. */
public record HttpSpec(
    @Key("By default POST if there is a body, and else GET.") Method method,
    @Key(value = "Where to send the request.", required = true) Template url,
    @Key(value = "Headers to send, by name.", form = Form.HEADER) Map<String, Template> headers,
    @Key("Text, or a mapping or list that is sent as JSON.") @Nullable JsonNode body,
    @Key("How the call proves who it is from.") @Nullable Auth auth)
    implements JobSpec {

  public HttpSpec(
      @Nullable Method method,
      Template url,
      Map<String, Template> headers,
      @Nullable JsonNode body,
      @Nullable Auth auth) {
    Method usual = body == null ? Method.GET : Method.POST;
    this.method = method == null ? usual : method;
    this.url = url;
    this.headers = headers;
    this.body = body;
    this.auth = auth;
  }

  /** The request's method. */
  public enum Method {
    GET,
    POST,
    PUT,
    PATCH,
    DELETE
  }

  /** How the call proves who it is from. Exactly one of the two ways is given. */
  public record Auth(
      @Key(value = "The name of the worker's setting that holds the secret.", form = Form.SETTING)
          @Nullable String bearer,
      @Key(
              value = "Whether to send a Google ID token for the worker's account.",
              byDefault = "false")
          boolean googleIdToken,
      @Key("Of the ID token. By default the URL's scheme and host, as Cloud Run expects.")
          @Nullable Template audience)
      implements Checked {
    public Auth {
      if (bearer != null && bearer.startsWith("${") && bearer.endsWith("}")) {
        bearer = bearer.substring(2, bearer.length() - 1);
      }
    }

    @Override
    public void check(Review review) {
      if ((bearer != null) == googleIdToken) {
        review.fault("must have exactly one of bearer: <setting> and googleIdToken: true.");
      } else if (audience != null && !googleIdToken) {
        review.fault("goes only with googleIdToken: true. Remove it.", "audience");
      }
    }
  }

  @Override
  public void check(Review review) {
    HttpRules.check(this, review);
  }
}
