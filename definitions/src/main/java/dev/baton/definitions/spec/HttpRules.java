package dev.baton.definitions.spec;

import dev.baton.definitions.spec.Checked.Review;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** What can be known about a request before it is filled. No fault repeats a URL or a header. */
final class HttpRules {
  private static final Set<String> SET_BY_CLIENT =
      Set.of("connection", "content-length", "expect", "host", "transfer-encoding", "upgrade");

  private HttpRules() {}

  static void check(HttpSpec spec, Review review) {
    if (!spec.url().malformed()) {
      checkUrl(spec.url().parts(), review);
    }
    if (spec.method() == HttpSpec.Method.GET && spec.body() != null) {
      review.fault("cannot be sent with GET. Use POST, PUT or PATCH.", "body");
    }
    Set<String> seen = new HashSet<>();
    spec.headers()
        .forEach(
            (name, value) -> {
              String lower = name.toLowerCase(Locale.ROOT);
              if (SET_BY_CLIENT.contains(lower) || lower.equals("idempotency-key")) {
                review.fault("is Baton's to set. Remove it.", "headers", name);
              } else if (lower.equals("authorization") && spec.auth() != null) {
                review.fault("is set by auth. Remove one of them.", "headers", name);
              } else if (!seen.add(lower)) {
                review.fault("is given twice: case does not tell headers apart.", "headers", name);
              } else if (value.source().chars().anyMatch(c -> (c < ' ' && c != '\t') || c > '~')) {
                review.fault("must be one line of ASCII text.", "headers", name);
              }
            });
  }

  private static void checkUrl(List<Template.Part> parts, Review review) {
    if (parts.stream().anyMatch(Template.Setting.class::isInstance)) {
      return;
    }
    StringBuilder sample = new StringBuilder();
    parts.forEach(part -> sample.append(part instanceof Template.Text text ? text.text() : "x"));
    try {
      URI url = new URI(sample.toString()).parseServerAuthority();
      if (url.getHost() == null || !String.valueOf(url.getScheme()).matches("(?i)https?")) {
        review.fault("must start with https://host, http://host or a ${setting}.", "url");
      } else if (url.getRawUserInfo() != null) {
        review.fault("must not hold a user or password. Use auth or a header.", "url");
      } else if (url.getPort() > 65_535) {
        review.fault("has a port above 65535.", "url");
      }
    } catch (URISyntaxException e) {
      review.fault(
          "is not a URL: " + e.getReason() + ". Percent-encode spaces and the like, as in %20.",
          "url");
    }
  }
}
