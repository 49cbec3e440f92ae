package dev.baton.ledger.alert;

import java.util.List;

/**
 * What a channel is to be told next, in one message.
 *
 * @param incident the same for alerts that are told together, and for their recovery
 * @param recovery whether it tells that all of the incident is over
 * @param followUp whether the channel has accepted an earlier message of the incident
 * @param alerts of one event, tier and pipeline, oldest first
 */
public record Letter(String incident, boolean recovery, boolean followUp, List<Raised> alerts) {
  public Alert first() {
    return alerts.get(0).alert();
  }

  /** The same each time that this letter is sent. */
  public String id() {
    return incident + "." + (recovery ? "recovered" : alerts.get(0).id());
  }
}
