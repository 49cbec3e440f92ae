package dev.baton.activities.alert;

import dev.baton.ledger.alert.Alert;
import dev.baton.ledger.alert.Tier;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The settings under {@code baton.alerts}. Secrets are plain strings, so that no converter quotes
 * one in an error.
 */
public record AlertSettings(
    @Nullable String temporalUi, Map<String, Target> channels, List<Route> routes) {
  public AlertSettings {
    channels = Objects.requireNonNullElse(channels, Map.of());
    routes = Objects.requireNonNullElse(routes, List.of());
  }

  /**
   * A channel, of exactly one kind.
   *
   * @param pagerduty the integration key
   * @param pagerdutyUrl for an account outside the US region
   * @param headers sent to a webhook
   */
  public record Target(
      @Nullable String slack,
      @Nullable String pagerduty,
      @Nullable String pagerdutyUrl,
      @Nullable String webhook,
      @Nullable Map<String, String> headers,
      @Nullable Mail email) {

    /** Leaves out the secrets. */
    @Override
    public String toString() {
      return "Target";
    }
  }

  /** A mail server, and whom to write to. */
  public record Mail(
      String host,
      @Nullable Integer port,
      Tls tls,
      @Nullable String user,
      @Nullable String password,
      String from,
      List<String> to) {
    public Mail {
      host = Objects.requireNonNullElse(host, "");
      tls = Objects.requireNonNullElse(tls, Tls.STARTTLS);
      from = Objects.requireNonNullElse(from, "");
      to = Objects.requireNonNullElse(to, List.of());
    }

    int portOrUsual() {
      return port != null
          ? port
          : switch (tls) {
            case STARTTLS -> 587;
            case IMPLICIT -> 465;
            case NONE -> 25;
          };
    }

    /** Leaves out the secrets. */
    @Override
    public String toString() {
      return "Mail";
    }
  }

  /** How the way to a mail server is encrypted. */
  public enum Tls {
    STARTTLS,
    IMPLICIT,
    NONE
  }

  /** Sends its channels the alerts that meet all its conditions. One that is empty is met. */
  public record Route(
      List<String> to, Set<Tier> tiers, Set<String> pipelines, Map<String, String> tags) {
    public Route {
      to = Objects.requireNonNullElse(to, List.of());
      tiers = Objects.requireNonNullElse(tiers, Set.of());
      pipelines = Objects.requireNonNullElse(pipelines, Set.of());
      tags = Objects.requireNonNullElse(tags, Map.of());
    }

    boolean takes(Alert alert, Set<Tier> usualTiers) {
      return (tiers.isEmpty() ? usualTiers : tiers).contains(alert.tier())
          && (pipelines.isEmpty() || pipelines.contains(alert.pipeline()))
          && alert.tags().entrySet().containsAll(tags.entrySet());
    }
  }
}
