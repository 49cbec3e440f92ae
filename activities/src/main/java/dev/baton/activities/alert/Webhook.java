package dev.baton.activities.alert;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.ledger.alert.Alert;
import java.util.Locale;
import java.util.Objects;

/** Each alert, and each recovery, as one JSON object for a program to read. */
record Webhook(Endpoint endpoint) implements Channel {
  @Override
  public void send(Message message) throws NotTaken, InterruptedException {
    Alert alert = message.letter().first();
    ObjectNode body =
        JsonNodeFactory.instance
            .objectNode()
            .put("id", message.letter().id())
            .put("episode", message.letter().incident())
            .put("status", message.letter().recovery() ? "recovered" : "raised")
            .put("tier", alert.tier().name().toLowerCase(Locale.ROOT))
            .put("event", alert.event().name().toLowerCase(Locale.ROOT))
            .put("pipeline", alert.pipeline())
            .put("run", Objects.toString(alert.run(), null))
            .put("job", alert.job())
            .put("cause", alert.cause())
            .put("cutoff", Objects.toString(alert.cutoff(), null))
            .put("command", alert.command())
            .put("raisedAt", message.raisedAt().toString())
            .put("link", message.link())
            .put("title", message.title())
            .put("body", message.body());
    alert.tags().forEach(body.putObject("tags")::put);
    endpoint.post(body, message.now());
  }

  @Override
  public boolean grouped() {
    return false;
  }
}
