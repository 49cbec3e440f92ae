package dev.baton.ledger.alert;

/** How much attention an alert asks for, least first. */
public enum Tier {
  /** News. It opens no episode, so nothing resolves it. */
  FEED,
  WARN,
  PAGE
}
