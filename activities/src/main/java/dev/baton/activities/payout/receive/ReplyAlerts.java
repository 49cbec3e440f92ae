package dev.baton.activities.payout.receive;

import dev.baton.activities.partner.Partners;
import dev.baton.activities.tick.Periodic;
import java.time.Duration;
import java.time.Instant;

/** Repeats the alerts about replies each day, and notices when no poll runs at all. */
public record ReplyAlerts(Mailroom mailroom, Partners partners) implements Periodic {
  @Override
  public Duration period() {
    return Duration.ofMinutes(1);
  }

  @Override
  public void tick(Instant now) {
    partners.all().stream()
        .filter(partner -> partner.paying().isPresent())
        .forEach(partner -> new Reminders(mailroom, partner).remind());
  }
}
