package dev.baton.activities.alert;

import dev.baton.activities.alert.AlertSettings.Mail;
import dev.baton.activities.alert.AlertSettings.Target;
import dev.baton.workflows.Refusal;
import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.InternetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Checks a channel's settings and builds it. A refusal names the setting, never its value. */
final class Channels {
  private static final String PAGERDUTY = "https://events.pagerduty.com/v2/enqueue";

  private Channels() {}

  static Channel of(String name, Target target) {
    String at = "baton.alerts.channels." + name;
    require(!name.equals(Log.NAME), at + " takes the name of the worker's own log. Rename it.");
    require(
        Stream.of(target.slack(), target.pagerduty(), target.webhook(), target.email())
                .filter(Objects::nonNull)
                .count()
            == 1,
        at + " needs exactly one of slack, pagerduty, webhook and email.");
    require(
        target.headers() == null || target.webhook() != null,
        at + ".headers is for a webhook only.");
    require(
        target.pagerdutyUrl() == null || target.pagerduty() != null,
        at + ".pagerduty-url is for PagerDuty only.");
    if (target.slack() != null) {
      return new Slack(new Endpoint(url(at + ".slack", target.slack()), Map.of()));
    }
    if (target.pagerduty() != null) {
      String key = target.pagerduty().strip();
      require(
          key.matches("\\w{32}"),
          at + ".pagerduty must be the 32-character key of an Events API v2 integration.");
      String url = Objects.requireNonNullElse(target.pagerdutyUrl(), PAGERDUTY);
      return new PagerDuty(new Endpoint(url(at + ".pagerduty-url", url), Map.of()), key);
    }
    if (target.webhook() != null) {
      URI url = url(at + ".webhook", target.webhook());
      Map<String, String> headers = Objects.requireNonNullElse(target.headers(), Map.of());
      headers.forEach((header, value) -> requireResolved(at + ".headers." + header, value));
      try {
        return new Webhook(new Endpoint(url, headers));
      } catch (IllegalArgumentException quotesTheHeader) {
        throw new Refusal(at + ".headers has a name or a value that HTTP does not let Baton send.");
      }
    }
    return email(at + ".email", Objects.requireNonNull(target.email()));
  }

  static URI url(String at, String text) {
    requireResolved(at, text);
    String problem = at + " must be an http or https URL, with no user name or password.";
    try {
      URI url = new URI(text.strip());
      boolean http = "https".equals(url.getScheme()) || "http".equals(url.getScheme());
      require(
          http && url.getHost() != null && url.getUserInfo() == null && url.getPort() < 65_536,
          problem);
      return url;
    } catch (URISyntaxException quotesTheUrl) {
      throw new Refusal(problem);
    }
  }

  static void require(boolean condition, String otherwise) {
    if (!condition) {
      throw new Refusal(otherwise);
    }
  }

  private static Email email(String at, Mail mail) {
    require(mail.host().matches("[\\w.:-]+"), at + ".host must name the mail server.");
    require(
        mail.portOrUsual() > 0 && mail.portOrUsual() < 65_536,
        at + ".port must be from 1 to 65535.");
    require(!mail.to().isEmpty(), at + ".to must list at least one address.");
    require(
        (mail.user() == null) == (mail.password() == null),
        at + " needs both user and password, or neither.");
    requireResolved(at + ".user", String.valueOf(mail.user()));
    requireResolved(at + ".password", String.valueOf(mail.password()));
    return new Email(
        mail,
        address(at + ".from", mail.from()),
        mail.to().stream().map(to -> address(at + ".to", to)).toList());
  }

  private static InternetAddress address(String at, String text) {
    try {
      return new InternetAddress(text, true);
    } catch (AddressException e) {
      throw new Refusal(at + " must be a mail address, such as batch@example.com.");
    }
  }

  /** Spring leaves a placeholder as it is when nothing sets it. */
  private static void requireResolved(String at, String value) {
    require(!value.matches(".*\\$\\{[\\w.-]+}.*"), at + " refers to a variable that is not set.");
  }
}
