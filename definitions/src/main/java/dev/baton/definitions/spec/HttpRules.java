package dev.baton.definitions.spec;

import dev.baton.definitions.spec.Checked.Review;
import java.net.IDN;
import java.net.URI;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What can be known about a request before it is filled. No fault repeats a URL or a header. */
final class HttpRules {
  private static final Set<String> SET_BY_CLIENT =
      Set.of("connection", "content-length", "expect", "host", "transfer-encoding", "upgrade");

  private static final Pattern URL =
      Pattern.compile("(?is)https?://(?:([^/?#]*)@)?([^/?#]+)(?:[/?#].*)?");

  /** Stands for what a worker fills in. YAML text cannot hold it. */
  private static final String FILLED = "\uFFFF";

  private HttpRules() {}

  static void check(HttpSpec spec, Review review) {
    if (!spec.url().malformed()) {
      checkUrl(spec.url(), review);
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
              } else if (!value.source().strip().matches("[\\t -~]*")) {
                review.fault("must be one line of ASCII text.", "headers", name);
              }
            });
  }

  private static void checkUrl(Template template, Review review) {
    StringBuilder sample = new StringBuilder();
    for (Template.Part part : new Template(template.source().strip()).parts()) {
      if (part instanceof Template.Setting && !sample.toString().contains("/")) {
        return;
      }
      sample.append(part instanceof Template.Text text ? text.text() : FILLED);
    }
    Matcher url = URL.matcher(sample);
    if (!url.matches()) {
      review.fault("must start with https://host, http://host or a ${setting}.", "url");
    } else if (url.group(1) != null && !url.group(1).contains(FILLED)) {
      review.fault("holds a login, which would be stored. Put it in a ${setting}.", "url");
    } else if (!url.group(2).contains(FILLED) && !isAddress(url.group(2))) {
      review.fault("has a bad host or port. A host has letters, digits, hyphens and dots.", "url");
    }
  }

  private static boolean isAddress(String hostAndPort) {
    try {
      URI address = URI.create("http://" + IDN.toASCII(hostAndPort));
      return address.getHost() != null && address.getPort() <= 65_535;
    } catch (IllegalArgumentException e) {
      return false;
    }
  }
}
