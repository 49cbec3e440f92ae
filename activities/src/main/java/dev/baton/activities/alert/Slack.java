package dev.baton.activities.alert;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;

/** An incoming webhook. Users' text goes in {@code plain_text}, which mentions and links no one. */
record Slack(Endpoint endpoint) implements Channel {
  private static final int LONGEST_SECTION = 3_000;

  @Override
  public void send(Message message) throws NotTaken, InterruptedException {
    String title = mark(message) + " " + message.title();
    ObjectNode body =
        JsonNodeFactory.instance
            .objectNode()
            // What a notification shows.
            .put("text", escape(title))
            .put("mrkdwn", false)
            .put("unfurl_links", false)
            .put("unfurl_media", false);
    ArrayNode blocks = body.putArray("blocks");
    plain(blocks, title);
    message.paragraphs().forEach(paragraph -> plain(blocks, paragraph));
    if (message.link() != null) {
      section(blocks, "mrkdwn", "<" + escape(message.link()) + "|Open in Temporal>")
          .put("verbatim", true);
    }
    endpoint.post(body, message.now());
  }

  @Override
  public Duration pace() {
    return Duration.ofSeconds(1);
  }

  private static String mark(Message message) {
    if (message.letter().recovery()) {
      return "✅";
    }
    return switch (message.letter().first().tier()) {
      case PAGE -> "🚨";
      case WARN -> "⚠️";
      case FEED -> "▫️";
    };
  }

  private static void plain(ArrayNode blocks, String text) {
    String fitted = Message.cut(escape(text), LONGEST_SECTION).replaceFirst("&[a-z]*…$", "…");
    section(blocks, "plain_text", fitted).put("emoji", false);
  }

  private static ObjectNode section(ArrayNode blocks, String type, String text) {
    return blocks
        .addObject()
        .put("type", "section")
        .putObject("text")
        .put("type", type)
        .put("text", text);
  }

  private static String escape(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }
}
