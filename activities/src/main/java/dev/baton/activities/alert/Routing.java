package dev.baton.activities.alert;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.baton.activities.alert.AlertSettings.Route;
import dev.baton.definitions.spec.Names;
import dev.baton.ledger.alert.Alert;
import dev.baton.ledger.alert.Event;
import dev.baton.ledger.alert.Outbox;
import dev.baton.ledger.alert.Tier;
import java.net.URLEncoder;
import java.time.Clock;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checked settings: the channels, which alerts each gets, and where their links lead. */
public final class Routing {
  private final Map<String, Channel> channels = new LinkedHashMap<>();
  private final List<Route> routes;
  private final @Nullable String workflows;

  /** Throws a refusal that names the first setting that is wrong. */
  public Routing(AlertSettings settings, String namespace) {
    settings.channels().forEach((name, target) -> channels.put(name, Channels.of(name, target)));
    routes = settings.routes();
    for (int i = 0; i < routes.size(); i++) {
      check("baton.alerts.routes[" + i + "]", routes.get(i));
    }
    channels.put(Log.NAME, new Log());
    String ui = settings.temporalUi();
    workflows =
        ui == null
            ? null
            : Channels.url("baton.alerts.temporal-ui", ui).toString().replaceFirst("/+$", "")
                + "/namespaces/"
                + segment(namespace)
                + "/workflows";
  }

  /** The log is one of them. */
  public Set<String> channels() {
    return channels.keySet();
  }

  public Courier courier(String channel, Outbox outbox, Clock clock) {
    return new Courier(channel, Objects.requireNonNull(channels.get(channel)), this, outbox, clock);
  }

  /** Says so if a page could reach nothing but the log. */
  public Optional<String> gap() {
    if (channels.size() == 1) {
      return Optional.of(
          "No alert channel is set, so alerts reach only this log. Add one under baton.alerts.channels.");
    }
    Alert stray = Alert.of(Event.HALTED, "", "");
    return channels().stream().anyMatch(name -> !name.equals(Log.NAME) && sends(name, stray))
        ? Optional.empty()
        : Optional.of(
            "No route under baton.alerts.routes takes the pages of every pipeline, so some may reach only this log.");
  }

  /** A channel that no route names gets every alert of its usual tiers. */
  boolean sends(String channel, Alert alert) {
    Set<Tier> usual =
        channels.get(channel) instanceof PagerDuty ? Set.of(Tier.PAGE) : EnumSet.allOf(Tier.class);
    List<Route> own = routes.stream().filter(route -> route.to().contains(channel)).toList();
    return own.isEmpty()
        ? usual.contains(alert.tier())
        : own.stream().anyMatch(route -> route.takes(alert, usual));
  }

  /** To the run's root conductor, or to the list of workflows if it may have none. */
  @Nullable String link(Alert alert) {
    if (workflows == null || alert.run() == null) {
      return workflows;
    }
    boolean ran =
        alert.job() != null || !Set.of(Event.NEVER_STARTED, Event.SKIPPED).contains(alert.event());
    return ran ? workflows + "/" + segment(alert.run().toString()) : workflows;
  }

  private void check(String at, Route route) {
    Channels.require(!route.to().isEmpty(), at + ".to must list at least one channel.");
    for (String name : route.to()) {
      Channels.require(
          channels.containsKey(name),
          at
              + ".to names a channel that does not exist. "
              + Names.suggest(name, channels(), "Add it under baton.alerts.channels."));
      Channels.require(
          !(channels.get(name) instanceof PagerDuty && route.tiers().contains(Tier.FEED)),
          at
              + " sends the feed to PagerDuty, where nothing would resolve it. Take feed out of its tiers.");
    }
  }

  private static String segment(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }
}
