package dev.baton.activities.payout.restore;

import dev.baton.activities.partner.Partner;
import dev.baton.ledger.money.Fact;

/** A bean that applies some kinds of fact again, for an import. */
public interface Replay {
  /**
   * Makes the ledger what the fact made it the first time. It runs in the transaction that restores
   * the entry, with the partner locked and all earlier facts replayed. It must append no fact: any
   * that followed from this one are entries of their own.
   *
   * @return false if the fact is not of its kind
   */
  boolean replay(Partner partner, Fact fact);
}
