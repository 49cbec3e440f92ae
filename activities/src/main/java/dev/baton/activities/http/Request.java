package dev.baton.activities.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.activities.job.JobFailure;
import dev.baton.definitions.spec.HttpSpec;
import dev.baton.ledger.Claim;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.Base64;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * What one attempt sends.
 *
 * @param label the method, scheme and host, for messages
 */
record Request(HttpRequest http, String label) {
  private static final String AUTHORIZATION = "Authorization";
  private static final String CONTENT_TYPE = "Content-Type";

  /**
   * @param idTokens gives a Google ID token for an audience
   */
  static Request of(HttpSpec spec, Claim claim, Values values, UnaryOperator<String> idTokens) {
    Url url = Url.of(spec.url(), values);
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    headers.put("User-Agent", "Baton");
    headers.put("Idempotency-Key", idempotencyKey(claim));
    spec.headers().forEach((name, v) -> headers.put(name, values.fill(v, Values.Escape.NONE)));

    HttpRequest.BodyPublisher content = BodyPublishers.noBody();
    JsonNode written = spec.body();
    if (written != null && !written.isNull()) {
      Body body = Body.of(written, headers.get(CONTENT_TYPE), values);
      headers.put(CONTENT_TYPE, body.contentType());
      content = BodyPublishers.ofString(body.text());
    }
    authorize(spec, url, headers, values, idTokens);

    var request = HttpRequest.newBuilder(url.uri()).method(spec.method().name(), content);
    headers.forEach((name, value) -> add(request, name, value.strip()));
    return new Request(request.build(), spec.method() + " " + url.origin());
  }

  /** Services remember keys, so this recipe must not change between releases. */
  private static String idempotencyKey(Claim claim) {
    String name = claim.run() + "\n" + claim.job() + "\n" + claim.generation();
    return UUID.nameUUIDFromBytes(name.getBytes(UTF_8)).toString();
  }

  private static void authorize(
      HttpSpec spec,
      Url url,
      Map<String, String> headers,
      Values values,
      UnaryOperator<String> idTokens) {
    HttpSpec.Auth auth = spec.auth();
    String login = url.login();
    long proofs =
        Stream.of(auth != null, login != null, headers.containsKey(AUTHORIZATION))
            .filter(given -> given)
            .count();
    if (proofs > 1) {
      throw JobFailure.halt(
          "Keep only one of auth, an Authorization header and a user name in the url.");
    }
    boolean secret = proofs == 1 || headers.containsKey("Cookie") || values.maybeSecret();
    if (secret && !url.safeForSecrets()) {
      throw JobFailure.halt(
          ("The call to %s would send a credential or a setting unencrypted. Use https, or a name"
                  + " inside the cluster such as reports.prod.svc.")
              .formatted(url.origin()));
    }
    if (login != null) {
      String pair = login.contains(":") ? login : login + ":";
      headers.put(
          AUTHORIZATION, "Basic " + Base64.getEncoder().encodeToString(pair.getBytes(UTF_8)));
    } else if (auth != null) {
      headers.put(AUTHORIZATION, "Bearer " + token(auth, url, values, idTokens));
    }
  }

  private static String token(
      HttpSpec.Auth auth, Url url, Values values, UnaryOperator<String> idTokens) {
    if (auth.bearer() == null) {
      return idTokens.apply(
          auth.audience() == null
              ? url.origin()
              : values.fill(auth.audience(), Values.Escape.NONE));
    }
    String secret = values.setting(auth.bearer()).strip();
    if (secret.isEmpty()) {
      throw JobFailure.halt(
          "The worker's setting \"%s\" is empty. Set it, then start the run again."
              .formatted(auth.bearer()));
    }
    return secret;
  }

  private static void add(HttpRequest.Builder request, String name, String value) {
    // The client would send some other characters as question marks, and quote the rest in errors.
    if (!value.matches("[\\t -~]*")) {
      throw JobFailure.halt(
          ("The header %s cannot be sent: its value has a line break or a character that is not"
                  + " printable ASCII. Mend the value, or send it in the body.")
              .formatted(name));
    }
    try {
      request.header(name, value);
    } catch (IllegalArgumentException e) {
      throw JobFailure.halt(
          ("The header \"%s\" cannot be sent: the HTTP client sets it itself, or it is not a valid"
                  + " name. Remove it.")
              .formatted(name));
    }
  }
}
