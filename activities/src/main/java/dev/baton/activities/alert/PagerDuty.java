package dev.baton.activities.alert;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.ledger.alert.Alert;
import dev.baton.ledger.alert.Tier;

/** The Events API v2. Messages of one incident share a dedup key, and so ring once. */
final class PagerDuty implements Channel {
  private static final int LONGEST_SUMMARY = 1_024;

  private final Endpoint endpoint;
  private final String key;

  PagerDuty(Endpoint endpoint, String key) {
    this.endpoint = endpoint;
    this.key = key;
  }

  @Override
  public void send(Message message) throws NotTaken, InterruptedException {
    boolean recovery = message.letter().recovery();
    ObjectNode event =
        JsonNodeFactory.instance
            .objectNode()
            .put("routing_key", key)
            .put("event_action", recovery ? "resolve" : "trigger")
            .put("dedup_key", message.letter().incident());
    if (!recovery) {
      describe(event, message);
    }
    endpoint.post(event, message.now());
  }

  private static void describe(ObjectNode event, Message message) {
    Alert alert = message.letter().first();
    // All that a text message or a phone call gives, so the time left comes before a long cause.
    String summary =
        message.title()
            + ". "
            + message.timeLeft().map(left -> left + " ").orElse("")
            + alert.cause();
    ObjectNode payload =
        event
            .put("client", "Baton")
            .putObject("payload")
            .put("summary", Message.cut(summary.replaceAll("\\s+", " "), LONGEST_SUMMARY))
            .put("source", alert.pipeline())
            .put("severity", severity(message))
            .put("timestamp", message.raisedAt().toString())
            .put("class", alert.event().words());
    if (alert.job() != null) {
      payload.put("component", alert.job());
    }
    ObjectNode details = payload.putObject("custom_details").put("details", message.body());
    alert.tags().forEach(details.putObject("tags")::put);
    if (message.link() != null) {
      event
          .putArray("links")
          .addObject()
          .put("href", message.link())
          .put("text", "Open in Temporal");
    }
  }

  private static String severity(Message message) {
    if (message.isOver()) {
      return "info";
    }
    return message.letter().first().tier() == Tier.PAGE ? "critical" : "warning";
  }
}
