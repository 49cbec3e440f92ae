package dev.baton.activities.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.baton.activities.job.JobFailure;
import dev.baton.definitions.spec.Template;
import java.net.IDN;
import java.net.URI;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A job's URL, filled in.
 *
 * @param login the {@code user:password} that stood before the host, decoded
 */
record Url(URI uri, @Nullable String login) {
  private static final Pattern SHAPE =
      Pattern.compile("(?is)(https?)://(?:([^/?#]*)@)?([^/?#]+)([^#]*)(?:#.*)?");
  private static final Pattern ILLEGAL =
      Pattern.compile("[^\\w.~!$&'()*+,;=:@/?%-]+|%(?!\\p{XDigit}{2})");
  private static final Pattern INTERNAL =
      Pattern.compile(
          "(?i)127(\\.\\d+){3}|\\[::1]|([a-z][^.]*|.+\\.(localhost|svc|cluster\\.local|internal))\\.?");

  static Url of(Template template, Values values) {
    List<Template.Part> parts = Template.of(template.source().strip()).parts();
    if (parts.size() > 1
        && parts.get(0).equals(new Template.Text(""))
        && parts.get(1) instanceof Template.Setting setting) {
      String base = values.setting(setting.name()).strip();
      // The slash stands for the base, after which no value is in the host.
      String rest = values.fill("/", parts.subList(2, parts.size()), new Place()).substring(1);
      return parse(join(base, rest), template);
    }
    return parse(values.fill(template, new Place()), template);
  }

  /** The scheme, host and port: all of a URL that may be shown. */
  String origin() {
    return uri.getScheme() + "://" + uri.getRawAuthority();
  }

  boolean safeForSecrets() {
    return uri.getScheme().equals("https") || INTERNAL.matcher(uri.getHost()).matches();
  }

  /** One slash between the paths, and the base's query before the rest's. */
  private static String join(String base, String rest) {
    String path = StringUtils.substringBefore(base, '?');
    String query = StringUtils.substringAfter(base, '?');
    if (rest.startsWith("&") || base.endsWith("=")) {
      return base + rest;
    }
    String more = StringUtils.substringBefore(rest, '?');
    if (more.matches("(?s)[/%\\p{L}\\p{N}].*")) {
      path = StringUtils.stripEnd(path, "/") + (more.startsWith("/") ? "" : "/");
    }
    String moreQuery = StringUtils.substringAfter(rest, '?');
    query += query.isEmpty() || moreQuery.isEmpty() ? moreQuery : "&" + moreQuery;
    return path + more + (query.isEmpty() ? "" : "?" + query);
  }

  private static Url parse(String text, Template template) {
    Matcher url = SHAPE.matcher(text);
    if (!url.matches()) {
      throw unusable(template, "does not start with https:// or http:// and a host");
    }
    URI uri;
    try {
      String scheme = url.group(1).toLowerCase(Locale.ROOT);
      uri = URI.create(scheme + "://" + IDN.toASCII(url.group(3)) + legal(url.group(4)));
    } catch (IllegalArgumentException e) {
      uri = null;
    }
    if (uri == null || uri.getHost() == null || uri.getPort() > 0xFFFF) {
      throw unusable(
          template, "has a bad host or port (a host has only letters, digits, hyphens and dots)");
    }
    String login = url.group(2);
    return new Url(
        uri, login == null ? null : URLDecoder.decode(legal(login).replace("+", "%2B"), UTF_8));
  }

  /** Escapes what no URL may hold, and keeps the escapes that are already there. */
  private static String legal(String text) {
    return ILLEGAL.matcher(text).replaceAll(illegal -> encode(illegal.group()));
  }

  private static String encode(String value) {
    return URLEncoder.encode(value, UTF_8).replace("+", "%20");
  }

  private static JobFailure unusable(Template template, String fault) {
    List<String> settings =
        template.parts().stream()
            .filter(Template.Setting.class::isInstance)
            .map(part -> "${" + ((Template.Setting) part).name() + "}")
            .toList();
    return JobFailure.halt(
        "The url %s. Check it%s."
            .formatted(fault, settings.isEmpty() ? "" : " and " + String.join(", ", settings)));
  }

  private static final class Place implements Values.Escape {
    @Override
    public String apply(String before, String value) {
      // A host's port and brackets stay. Anything else is escaped, and then is no valid host.
      return isAddress(before) && value.matches("[\\p{L}\\p{N}.:\\[\\]-]*") ? value : encode(value);
    }

    @Override
    public boolean isAddress(String before) {
      return before.matches("\\w+://[^/?#]*");
    }
  }
}
