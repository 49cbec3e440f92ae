package dev.baton.activities.alert;

import dev.baton.ledger.alert.Tier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** The channel that is always there, and gets every alert as one line. */
final class Log implements Channel {
  static final String NAME = "log";

  private static final Logger LOG = LoggerFactory.getLogger("dev.baton.alerts");

  @Override
  public void send(Message message) {
    Tier tier = message.letter().recovery() ? Tier.FEED : message.letter().first().tier();
    Level level =
        switch (tier) {
          case PAGE -> Level.ERROR;
          case WARN -> Level.WARN;
          case FEED -> Level.INFO;
        };
    LOG.atLevel(level).log("{}. {}", message.title(), message.body().replaceAll("\\p{Cc}+", " "));
  }

  @Override
  public boolean grouped() {
    return false;
  }
}
