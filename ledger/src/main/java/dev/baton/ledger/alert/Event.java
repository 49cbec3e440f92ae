package dev.baton.ledger.alert;

/** What an alert tells of. */
public enum Event {
  QUEUED(Tier.FEED, "queued"),
  STARTED(Tier.FEED, "started"),
  FINISHED(Tier.FEED, "finished"),
  SKIPPED(Tier.FEED, "skipped"),
  RETRYING(Tier.WARN, "retrying"),
  AT_RISK(Tier.WARN, "at risk"),
  MONEY_HELD(Tier.WARN, "money held"),
  EARNINGS_UNBOOKED(Tier.WARN, "earnings not booked"),
  EARNINGS_CHANGED(Tier.PAGE, "booked earnings changed"),
  UNFINISHED(Tier.WARN, "left unfinished"),
  REMOVED(Tier.WARN, "removed"),
  CALENDAR_ENDING(Tier.WARN, "calendar is running out"),
  STALLED(Tier.PAGE, "stalled"),
  FILE_VOIDED(Tier.WARN, "file voided"),
  FILE_UNKNOWN(Tier.PAGE, "file unknown"),
  FILE_DELIVERED_LATE(Tier.PAGE, "file delivered after all"),
  PAYOUTS_FAILED(Tier.WARN, "payouts refused or returned"),
  DETAILS_CHANGED(Tier.WARN, "bank details to correct"),
  REPLY_SET_ASIDE(Tier.WARN, "reply set aside"),
  REPLIES_FOREIGN(Tier.WARN, "replies about other payments"),
  BANK_UNHEARD(Tier.WARN, "replies not fetched"),
  FILE_REFUSED(Tier.PAGE, "file refused"),
  FILE_REVIVED(Tier.PAGE, "bank has a file that was given up"),
  NOT_ACKNOWLEDGED(Tier.PAGE, "file not acknowledged"),
  PAYOUTS_DOUBTFUL(Tier.PAGE, "payouts in doubt"),
  REPLY_UNMATCHED(Tier.PAGE, "reply unmatched"),
  REPLIES_CONFLICT(Tier.PAGE, "replies disagree"),
  HALTED(Tier.PAGE, "halted"),
  MISSED(Tier.PAGE, "missed"),
  NEVER_STARTED(Tier.PAGE, "never started"),
  BROKEN_DEFINITION(Tier.PAGE, "definition no longer loads"),
  CHANNEL_DOWN(Tier.WARN, "channel down"),
  /** Raised at the tier of the alert that a channel refused. */
  UNDELIVERED(Tier.WARN, "alert refused");

  private final Tier tier;
  private final String words;

  Event(Tier tier, String words) {
    this.tier = tier;
    this.words = words;
  }

  public Tier tier() {
    return tier;
  }

  public String words() {
    return words;
  }
}
