/**
 * Brings a ledger that was restored from a backup up to date, by replaying the bucket's copy of a
 * partner's journal.
 */
@NullMarked
package dev.baton.activities.payout.restore;

import org.jspecify.annotations.NullMarked;
